import { Button } from '@mantine/core';
import { Play } from 'lucide-react';
import { run } from '../simulation/simulation';

export function RunControls() {
  return (
    <Button size="sm" leftSection={<Play size={16} />} onClick={run}>
      Run
    </Button>
  );
}
