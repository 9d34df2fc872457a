import { Bar } from '../ui/parts';
import { useFile } from './workspace';

export function FileBar() {
  return <Bar>{useFile((file) => file.name)}</Bar>;
}
