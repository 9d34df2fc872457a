import { Tabs } from '@mantine/core';
import { Code, Maximize2, Minimize2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { showEditor, showView, useNavigation, type ViewName } from '../ui/navigation';
import { IconButton } from '../ui/parts';
import classes from './App.module.css';
import { Guard } from './Guard';
import { appTexts } from './texts';
import { views } from './viewList';

/** The tabs and the chosen view. On a narrow screen, the `editor` is one of them. */
export function Views({ editor }: { editor?: ReactNode }) {
  const t = appTexts.use();
  const { view, front, isEnlarged } = useNavigation();
  const names = Object.keys(views) as ViewName[];
  return (
    <Tabs
      className={classes.views}
      classNames={{ list: classes.tabs, tab: classes.tab, tabLabel: classes.tabLabel, panel: classes.panel }}
      unstyled
      keepMounted={false}
      value={editor && front === 'editor' ? 'editor' : view}
      onChange={(name) => (name === 'editor' ? showEditor() : showView(name as ViewName))}
    >
      <div className={classes.tabBar}>
        <Tabs.List aria-label={t.viewList}>
          {editor && (
            <Tabs.Tab value="editor" leftSection={<Code size={16} />}>
              {t.editor}
            </Tabs.Tab>
          )}
          {names.map((name) => {
            const Icon = views[name].icon;
            return (
              <Tabs.Tab key={name} value={name} leftSection={<Icon size={16} />}>
                {t.views[name]}
              </Tabs.Tab>
            );
          })}
        </Tabs.List>
        {!editor && (
          <IconButton
            icon={isEnlarged ? Minimize2 : Maximize2}
            label={isEnlarged ? t.shrink : t.enlarge}
            onClick={() => useNavigation.setState({ isEnlarged: !isEnlarged })}
          />
        )}
      </div>
      {editor && <Tabs.Panel value="editor">{editor}</Tabs.Panel>}
      {names.map((name) => {
        const Content = views[name].content;
        return (
          <Tabs.Panel key={name} value={name}>
            <Guard>
              <Content />
            </Guard>
          </Tabs.Panel>
        );
      })}
    </Tabs>
  );
}
