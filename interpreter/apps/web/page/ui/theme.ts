// The look of Mantine's components. theme.css has the colours of our own.
import { createTheme, type CSSVariablesResolver } from '@mantine/core';

export const theme = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontFamilyMonospace: '"JetBrains Mono Variable", ui-monospace, Consolas, monospace',
  fontSizes: { xs: '0.8125rem', sm: '0.875rem', md: '0.9375rem' },
  headings: {
    fontWeight: '600',
    sizes: { h1: { fontSize: '1.5rem' }, h2: { fontSize: '1.0625rem' }, h3: { fontSize: '0.9375rem' } },
  },
  primaryColor: 'brand',
  primaryShade: 6,
  defaultRadius: 'md',
  radius: { md: '0.4375rem' },
  cursorType: 'pointer',
  respectReducedMotion: true,
  black: '#1a2030',
  // prettier-ignore
  colors: {
    brand: ['#eef2ff', '#dde5fe', '#bccbfb', '#9db3f8', '#7f9bf3', '#5577e6', '#2f55d4', '#2747b8', '#213b96', '#1c3178'],
    gray: ['#f7f8fa', '#f0f2f6', '#e6e9ef', '#dde1e9', '#c6ccd8', '#9aa3b4', '#5d677a', '#474f60', '#323948', '#1a2030'],
    dark: ['#e3e7ef', '#c3c9d6', '#a0a9bb', '#737d92', '#394152', '#2e3544', '#242a37', '#1a1f2a', '#151922', '#10131a'],
  },
  components: {
    Tooltip: { defaultProps: { openDelay: 350, multiline: true, maw: 320, events: { hover: true, focus: true } } },
    Menu: { defaultProps: { shadow: 'md' } },
    Popover: { defaultProps: { shadow: 'md' } },
    Button: { defaultProps: { size: 'xs' } },
  },
});

// Mantine's own shades of these are too pale to read.
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: { '--mantine-color-placeholder': '#6b7487', '--mantine-color-error': 'var(--bad)' },
  dark: {
    '--mantine-color-placeholder': '#929cb0',
    '--mantine-color-error': 'var(--bad)',
    '--mantine-color-anchor': 'var(--accent)',
  },
});
