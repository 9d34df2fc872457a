import { Button } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { Empty } from '../ui/parts';
import { appTexts } from './texts';

/** Keeps a fault in one part from taking the rest of the page with it. */
export function Guard({ children }: { children: ReactNode }) {
  const t = appTexts.use();
  return (
    <ErrorBoundary
      fallbackRender={({ error, resetErrorBoundary }) => (
        <Empty icon={TriangleAlert} title={t.failed} text={String(error)}>
          <Button onClick={resetErrorBoundary}>{t.retry}</Button>
        </Empty>
      )}
    >
      {children}
    </ErrorBoundary>
  );
}
