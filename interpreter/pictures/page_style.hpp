// The page's style sheet and its one script, which sorts tables.
#pragma once

#include <string_view>

namespace simrun {

inline constexpr std::string_view page_style = R"css(
:root { color-scheme: light dark; --paper: #f6f7f9; --card: #fff; --ink: #1c2330; --soft: #566072; --rule: #d9dde4;
        --accent: #1f66c1; --warm: #ffe9b8 }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #14171c; --card: #1e232b; --ink: #e4e8ee; --soft: #a3adbd; --rule: #39414e;
          --accent: #6fb0ff; --warm: #54431a }
}
body { font: 15px/1.45 system-ui, sans-serif; max-width: 1120px; margin: 0 auto; padding: 16px 24px;
       background: var(--paper); color: var(--ink) }
h1, figcaption, .fact { overflow-wrap: anywhere }
h1 { margin: 8px 0 }
h2 { margin-top: 32px; border-bottom: 1px solid var(--rule) }
h2, h3 { break-after: avoid }
a { color: var(--accent) }
nav a { margin-right: 14px }
.remark, small, figcaption { color: var(--soft) }
figcaption b { color: var(--ink) }
.facts, .charts { display: grid; gap: 12px; margin: 12px 0 }
.facts { grid-template-columns: repeat(auto-fit, minmax(220px, 1fr)) }
.charts { grid-template-columns: repeat(auto-fill, minmax(min(420px, 100%), 1fr)) }
.fact, figure, pre { margin: 0; padding: 10px 14px; background: var(--card); border: 1px solid var(--rule);
                     border-radius: 6px }
.fact, figure, tr { break-inside: avoid }
.fact b { display: block; font-size: 21px }
pre { font-size: 13px; white-space: pre-wrap; overflow-wrap: anywhere }
.message { margin: 8px 0; border-left: 4px solid #d98a00 }
.listing span { display: block; padding-left: 7ch; text-indent: -7ch }
.listing span::before { content: attr(data-line); display: inline-block; width: 5ch; margin-right: 2ch; text-indent: 0;
                        text-align: right; color: var(--soft) }
.listing :target { background: var(--warm); scroll-margin: 40vh }
.wide { overflow-x: auto }
@media screen { .wide:has(.large) { max-height: 85vh; border: 1px solid var(--rule) } }
.diagram { display: block; margin: auto; max-width: 100%; height: auto }
.chart { display: block; overflow: visible }
.chart text { font-size: 11px; fill: var(--soft) }
.grid { stroke: var(--rule) }
.idle { fill: var(--paper) }
.bar { fill: var(--accent) }
.band { fill: var(--accent); opacity: .25 }
.mean { fill: none; stroke: var(--accent); stroke-width: 1.3; stroke-linejoin: round }
table { border-collapse: collapse; background: var(--card); font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: 3px 12px; border: 1px solid var(--rule); text-align: right }
.text { text-align: left }
th button { all: unset; cursor: pointer }
th button:focus-visible { outline: 2px solid var(--accent) }
th[aria-sort=ascending]::after { content: ' ▲' }
th[aria-sort=descending]::after { content: ' ▼' }
@media print {
  body { background: none; padding: 0 }
  nav { display: none }
  .wide { overflow: visible }
  .diagram { min-width: 0 !important }
  th, td { padding: 2px 5px; font-size: 11px }
}
)css";

inline constexpr std::string_view page_script = R"js(
for (const heading of document.querySelectorAll('th')) {
  heading.addEventListener('click', () => {
    const sign = heading.ariaSort === 'ascending' ? -1 : 1;
    for (const other of heading.parentNode.cells) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? 'ascending' : 'descending';
    const body = heading.closest('table').tBodies[0];
    const text = row => row.cells[heading.cellIndex].textContent;
    const order = (a, b) => isNaN(a - b) ? a.localeCompare(b, 'en', {numeric: true}) : a - b;
    body.append(...[...body.rows].sort((a, b) => sign * order(text(a), text(b))));
  });
}
)js";

}  // namespace simrun
