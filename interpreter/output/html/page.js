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
