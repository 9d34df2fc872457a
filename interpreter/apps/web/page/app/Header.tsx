import { Menu, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { Check, Languages, Moon, PanelLeft, Sun } from 'lucide-react';
import { RunControls } from '../run/RunControls';
import { chooseLanguage, languageNames, useLanguage, type Language } from '../ui/language';
import { useNavigation } from '../ui/navigation';
import { IconButton } from '../ui/parts';
import classes from './App.module.css';
import { appTexts } from './texts';

export function Header() {
  const t = appTexts.use();
  const isSidebarOpen = useNavigation((navigation) => navigation.isSidebarOpen && !navigation.isEnlarged);
  return (
    <header className={classes.header}>
      <IconButton
        icon={PanelLeft}
        label={t.sidebar}
        aria-expanded={isSidebarOpen}
        onClick={() => useNavigation.setState({ isSidebarOpen: !isSidebarOpen, isEnlarged: false })}
      />
      <h1 className={classes.brand}>
        <svg viewBox="0 0 32 32" width={26} aria-hidden fill="#fff">
          <rect width={32} height={32} rx={8} fill="#2f55d4" />
          <circle cx={7} cy={16} r={2.2} />
          <circle cx={13} cy={16} r={2.2} />
          <path d="M18 9.500 28 16l-10 6.500z" />
        </svg>
        <span>simrun</span>
      </h1>
      <div className={classes.controls}>
        <RunControls />
      </div>
      <LanguageMenu />
      <ThemeButton />
    </header>
  );
}

function LanguageMenu() {
  const t = appTexts.use();
  const chosen = useLanguage();
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <IconButton icon={Languages} label={t.language} />
      </Menu.Target>
      <Menu.Dropdown>
        {Object.entries(languageNames).map(([language, name]) => (
          <Menu.Item
            key={language}
            lang={language}
            aria-current={language === chosen}
            leftSection={<Check size={15} opacity={language === chosen ? 1 : 0} />}
            onClick={() => chooseLanguage(language as Language)}
          >
            {name}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

function ThemeButton() {
  const t = appTexts.use();
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  return <IconButton icon={other === 'dark' ? Moon : Sun} label={t[other]} onClick={() => setColorScheme(other)} />;
}
