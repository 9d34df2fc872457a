// The page's style sheet and its one script, which sorts tables and unfolds.
#pragma once

#include <string_view>

#include "namespaces.hpp"

namespace simrun::output {

inline constexpr std::string_view page_style = R"css(
:root { color-scheme: light dark; --paper: #f6f7f9; --card: #fff; --ink: #1c2330; --soft: #566072; --rule: #d9dde4;
        --accent: #1f66c1; --warm: #ffe9b8 }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #14171c; --card: #1e232b; --ink: #e4e8ee; --soft: #a3adbd; --rule: #39414e;
          --accent: #6fb0ff; --warm: #54431a }
}
body { font: 15px/1.45 system-ui, sans-serif; max-width: 1120px; margin: 0 auto; padding: 16px 24px;
       background: var(--paper); color: var(--ink) }
h1, h2, figcaption, td.text { overflow-wrap: anywhere }
h1 { margin: 8px 0 }
h2 { margin-top: 32px; border-bottom: 1px solid var(--rule) }
h2, h3 { break-after: avoid }
a { color: var(--accent) }
nav a { margin-right: 14px }
.lines { white-space: pre-line; overflow-wrap: anywhere }
.remark, small, figcaption { color: var(--soft) }
figcaption b { color: var(--ink) }
.facts, .charts { gap: 12px; margin: 12px 0 }
.facts { display: flex; flex-wrap: wrap }
.fact { flex: 1 1 10em; max-width: 100%; box-sizing: border-box; overflow-wrap: break-word }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(420px, 100%), 1fr)) }
.fact, figure, pre { margin: 0; padding: 10px 14px; background: var(--card); border: 1px solid var(--rule);
                     border-radius: 6px }
.fact, figure, tr { break-inside: avoid }
.fact b { display: block; width: max-content; max-width: min(20em, 80vw); font-size: 1.25em }
pre { font-size: 13px; white-space: pre-wrap; overflow-wrap: anywhere }
.message { margin: 8px 0; border-left: 4px solid #d98a00 }
.listing span { display: block; padding-left: 7ch; text-indent: -7ch }
.listing span::before { content: attr(data-line); display: inline-block; width: 5ch; margin-right: 2ch; text-indent: 0;
                        text-align: right; color: var(--soft) }
.listing :target { background: var(--warm); scroll-margin: 40vh }
.wide { overflow-x: auto }
.diagram { display: flex; flex-wrap: wrap; gap: 20px 28px; justify-content: safe center; align-items: start;
           margin: 12px 0; overflow-x: auto }
.segment { flex: none; width: var(--width); max-width: 100%; min-width: calc(.65 * var(--width)) }
.segment svg { display: block; width: 100% }
details { margin: 10px 0; padding-left: 12px; border-left: 2px solid var(--rule) }
summary { cursor: pointer; font-weight: bold; overflow-wrap: anywhere; break-after: avoid }
summary a { font-weight: normal; white-space: nowrap }
section > figure { margin: 12px 0 }
.curve { fill: none; stroke: currentcolor; stroke-width: 1.5 }
.point { fill: currentcolor; stroke: currentcolor; stroke-width: 1.3; color: var(--hue, var(--accent)) }
.curve, .key { color: var(--hue, var(--accent)) }
.key { white-space: nowrap; margin-left: 8px }
.hue1 { --hue: light-dark(#b85c00, #ffab5e) }
.hue2 { --hue: light-dark(#1a7f4b, #5fd39a) }
.hue3 { --hue: light-dark(#b0307f, #f58fcb) }
.hue4 { --hue: light-dark(#6b4fc8, #b7a4ff) }
.hue5 { --hue: var(--soft) }
.interval { display: block; width: 160px; height: 14px }
.chart { display: block; overflow: visible }
.chart text { font-size: 11px; fill: var(--soft) }
.grid { stroke: var(--rule) }
.zero { stroke: var(--soft) }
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
.savevalues td:last-child { overflow-wrap: anywhere }
@media screen { .messages { max-height: 50vh; overflow-y: auto } }
@page { margin: 14mm }
@media print {
  :root { color-scheme: light; print-color-adjust: exact }
  body { background: none; padding: 0; font-size: 12px }
  nav, .folding { display: none }
  .chart text { font-size: 14px }
  th button { display: contents }
  .charts { grid-template-columns: 1fr 1fr }
  .wide, .diagram { overflow: visible }
  .segment { width: calc(.75 * var(--width)); min-width: 0 }
  .segment svg { break-inside: avoid }
  pre { font-size: 10px }
  th, td { padding: 2px 5px; font-size: 10px }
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
for (const button of document.querySelectorAll('.folding button')) {
  button.addEventListener('click', () => {
    for (const fold of button.closest('section').querySelectorAll('details')) fold.open = button.value === 'open';
  });
}
for (const link of document.querySelectorAll('a[href^="#instance-"]')) {
  link.addEventListener('click', () => { document.querySelector(link.getAttribute('href')).open = true; });
}
)js";

}  // namespace simrun::output
