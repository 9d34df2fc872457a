import '@mantine/core/styles.layer.css';
import '@mantine/notifications/styles.layer.css';
import './ui/fonts.css';
import './ui/theme.css';

import { createRoot } from 'react-dom/client';
import { App } from './app/App';
import { openWorkspace } from './workspace/start';

void openWorkspace().then(() => createRoot(document.getElementById('page') as HTMLElement).render(<App />));
