// The frame of the page: the header, the list of models, the editor and the views.
import { MantineProvider, Splitter } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { Notifications } from '@mantine/notifications';
import { useEffect, useState } from 'react';
import { Editor } from '../editor/Editor';
import { CommandLine } from '../run/CommandLine';
import { useLanguage } from '../ui/language';
import { useNavigation } from '../ui/navigation';
import { cssVariables, theme } from '../ui/theme';
import { FileBar } from '../workspace/FileBar';
import { Sidebar } from '../workspace/Sidebar';
import { useModel } from '../workspace/workspace';
import { WorkspaceAlerts } from '../workspace/WorkspaceAlerts';
import classes from './App.module.css';
import { Guard } from './Guard';
import { Header } from './Header';
import { appTexts } from './texts';
import { Views } from './Views';

export function App() {
  const t = appTexts.use();
  const language = useLanguage();
  const name = useModel((model) => model.files[0].name);
  const hasSidebar = useNavigation((navigation) => navigation.isSidebarOpen && !navigation.isEnlarged);
  useEffect(() => {
    document.documentElement.lang = language;
    document.title = `${name} · simrun`;
  }, [language, name]);

  return (
    <MantineProvider theme={theme} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
      <div className={classes.app}>
        <Header />
        {hasSidebar && (
          <nav className={classes.sidebar} aria-label={t.sidebar}>
            <Guard>
              <Sidebar />
            </Guard>
          </nav>
        )}
        <main className={classes.main}>
          <WorkspaceAlerts />
          <Panes />
        </main>
      </div>
      <Notifications />
    </MantineProvider>
  );
}

function Panes() {
  const t = appTexts.use();
  const isNarrow = useMediaQuery('(width < 1100px)', false, { getInitialValueInEffect: false });
  const isEnlarged = useNavigation((navigation) => navigation.isEnlarged);
  const [editorShare, setEditorShare] = useState(47);
  const editor = (
    <div className={classes.editor}>
      <Guard>
        <FileBar />
        <Editor />
        <CommandLine />
      </Guard>
    </div>
  );
  if (isNarrow) {
    return <Views editor={editor} />;
  }
  return (
    <Splitter
      className={classes.panes}
      data-enlarged={isEnlarged || undefined}
      sizes={[editorShare, 100 - editorShare]}
      onSizeChange={([share]) => setEditorShare(Number(share))}
      lineSize={1}
      handleColor="var(--border)"
      withHandle={false}
      getHandleProps={() => ({ 'aria-label': t.divider })}
    >
      <Splitter.Pane defaultSize={47} min={20}>
        {editor}
      </Splitter.Pane>
      <Splitter.Pane defaultSize={53} min={30}>
        <Views />
      </Splitter.Pane>
    </Splitter>
  );
}
