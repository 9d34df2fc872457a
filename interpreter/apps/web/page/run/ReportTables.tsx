// A report as cards, one for each of its tables.
import { CircleQuestionMark } from 'lucide-react';
import { useState } from 'react';
import type { Sheet } from '../interpreter/protocol';
import { IconButton } from '../ui/parts';
import { Card } from './Card';
import { Distributions } from './Distributions';
import { useRuns } from './runs';
import { inOrderOfUse, isFolded } from './sheetLayout';
import { ColumnMeanings, SheetTable } from './SheetTable';
import { useSheetTexts } from './sheetTexts';
import { runTexts } from './texts';
import type { Report } from './transcript';

export function ReportTables({ report }: { report: Report }) {
  const showsAll = useRuns((all) => all.showsAllColumns);
  const classSheet = report.sheets.find((sheet) => sheet.key === 'table_classes');
  return inOrderOfUse(report.sheets.filter((sheet) => sheet !== classSheet)).map((sheet) => (
    <SheetCard
      key={sheet.key}
      sheet={sheet}
      classSheet={sheet.key === 'tables' ? classSheet : undefined}
      decimals={report.decimals}
      showsAll={showsAll}
      isFolded={isFolded(sheet) && (sheet.key !== 'blocks' || !report.sheets.every(isFolded))}
    />
  ));
}

function SheetCard(props: {
  sheet: Sheet;
  classSheet?: Sheet;
  decimals: number;
  showsAll: boolean;
  isFolded: boolean;
}) {
  const { sheet, classSheet, decimals } = props;
  const t = runTexts.use();
  const title = useSheetTexts().title(sheet);
  const [isExplained, setExplained] = useState(false);
  return (
    <Card
      name={sheet.key}
      title={title}
      count={sheet.rows.length}
      isFolded={props.isFolded}
      actions={
        <IconButton
          icon={CircleQuestionMark}
          label={t.explain(title)}
          aria-expanded={isExplained}
          onClick={() => setExplained(!isExplained)}
        />
      }
    >
      {isExplained && <ColumnMeanings sheets={classSheet ? [sheet, classSheet] : [sheet]} />}
      <SheetTable sheet={sheet} decimals={decimals} showsAll={props.showsAll} />
      {classSheet && <Distributions sheet={classSheet} decimals={decimals} />}
    </Card>
  );
}
