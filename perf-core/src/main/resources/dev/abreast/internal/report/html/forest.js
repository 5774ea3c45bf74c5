// The table of rows: its filters, its plot, and opening a case.

/** A browser lays out this many rows at once without a pause. */
const ROWS_AT_ONCE = 100;

/** Changes to label, those that matter most first. */
const TICKS = [0, 1, -0.5, 0.25, -0.2, 9, -0.9, 0.1, -0.1, 49, 3, 5, -0.75, 0.5, 0.05, -0.05];

/** The plot ends at a hundred times and a hundredth of the cost. */
const WIDEST = Math.log(100);

const MARKS = {
  regressed: 'M0,-6L6,5H-6Z',
  accepted: 'M0,-6L6,5H-6Z',
  improved: 'M0,6L6,-5H-6Z',
  inconclusive: 'M0,-6L6,0L0,6L-6,0Z',
};

function forest(table) {
  const search = document.getElementById('search');
  const metric = document.getElementById('metric');
  const more = document.getElementById('more');
  const chips = [...document.querySelectorAll('.chip')];
  const rows = [...table.tBodies[0].rows].map(element => {
    const [tolerance, value, low, high] = element.dataset.plot.split(' ').map(Number);
    const name = element.querySelector('button');
    const verdict = element.querySelector('.verdict').textContent;
    return { element, name, verdict, tolerance, value, low, high, words: `${name.title} ${name.textContent}`.toLowerCase() };
  });
  let most = ROWS_AT_ONCE;
  let shown = [];

  function matching() {
    const terms = search.value.toLowerCase().split(/\s+/);
    const verdicts = chips.filter(chip => chip.ariaPressed === 'true').map(chip => chip.value);
    const wanted = ({ element }) =>
      ({ all: true, main: element.classList.contains('main') })[metric.value] ??
      metric.value === `only ${element.dataset.metric}`;
    return rows.filter(row =>
      wanted(row) && terms.every(term => row.words.includes(term)) && (!verdicts.length || verdicts.includes(row.verdict)));
  }

  function show() {
    const matches = matching();
    shown = matches.slice(0, most);
    const visible = new Set(shown);
    for (const row of rows) {
      row.element.classList.toggle('shown', visible.has(row));
      if (!visible.has(row)) {
        close(row);
      }
    }
    document.getElementById('count').textContent = matches.length
      ? `${shown.length} of ${rows.length} rows. Choose one for its charts and other metrics.`
      : 'No row matches.';
    more.hidden = shown.length === matches.length;
    plot(table, shown);
  }

  function filter() {
    most = ROWS_AT_ONCE;
    show();
  }

  function open(row) {
    const place = row.element.dataset.case;
    row.opened = document.createElement('tr');
    row.element.after(row.opened);
    row.name.ariaExpanded = 'true';
    const cell = d3.select(row.opened).attr('class', 'case').append('td').attr('colspan', row.element.cells.length);
    drawCase(cell, data.cases[place - 1], rows.map(each => each.element).filter(each => each.dataset.case === place));
  }

  function close(row) {
    if (row.opened) {
      row.opened.remove();
      row.opened = null;
      row.name.ariaExpanded = 'false';
    }
  }

  /** Opens the case that a link such as #case-3 names, wherever the filters had left it. */
  function reveal(hash) {
    const row = rows.find(each => hash === `#${each.element.id}`);
    if (row && !shown.includes(row)) {
      search.value = '';
      metric.value = 'main';
      chips.forEach(chip => (chip.ariaPressed = 'false'));
      most = Math.max(ROWS_AT_ONCE, matching().indexOf(row) + 1);
      show();
    }
    if (row) {
      close(row);
      open(row);
      row.element.scrollIntoView();
    }
    return row;
  }

  search.addEventListener('input', filter);
  metric.addEventListener('change', filter);
  d3.selectAll(chips).on('click', function () {
    this.ariaPressed = `${this.ariaPressed !== 'true'}`;
    filter();
  });
  more.addEventListener('click', () => {
    most += 4 * ROWS_AT_ONCE;
    show();
  });
  table.addEventListener('click', event => {
    const row = shown.find(each => each.element.contains(event.target));
    // Selecting a figure to copy it is no wish to open the row.
    if (row && (row.name.contains(event.target) || getSelection().isCollapsed)) {
      (row.opened ? close : open)(row);
    }
  });
  d3.selectAll('.steps a').on('click', event => {
    event.preventDefault();
    reveal(event.currentTarget.hash).name.focus({ preventScroll: true });
  });
  addEventListener('resize', () => plot(table, shown));
  show();
  reveal(location.hash);
}

/** Draws each row's change and range against its tolerance, on one scale of ratios. */
function plot(table, rows) {
  const head = table.tHead.querySelector('.plot');
  if (!head) {
    return;
  }
  const ratio = share => Math.max(-WIDEST, Math.min(WIDEST, Math.log1p(Math.max(share, -1))));
  const [low, high] = d3.extent([
    ...rows.flatMap(row => [row.value, row.low, row.high]).filter(Number.isFinite).map(ratio),
    ...[-0.12, 0.12],
  ]);
  // Linear near zero, so that the band stays readable beside a tenfold change.
  const scale = d3.scaleSymlog([low, high], [7, 91]).constant(0.15).clamp(true);
  const at = share => scale(ratio(share));
  const span = (selection, from, to) => selection.attr('x', `${at(from)}%`).attr('width', `${at(to) - at(from)}%`);

  const ticks = [];
  for (const tick of TICKS.filter(each => ratio(each) >= low && ratio(each) <= high)) {
    if (ticks.every(other => (Math.abs(at(other) - at(tick)) * head.clientWidth) / 100 > 50)) {
      ticks.push(tick);
    }
  }
  const canvas = cell => d3.select(cell).text('').append('svg').attr('aria-hidden', true);
  canvas(head).selectAll('text').data(ticks).join('text')
    .attr('x', tick => `${at(tick)}%`).attr('y', '50%').text(roundChange);

  for (const row of rows) {
    const svg = canvas(row.element.querySelector('.plot'));
    svg.append('rect').attr('class', 'band').attr('height', '100%').call(span, -row.tolerance, row.tolerance);
    svg.selectAll('line').data(ticks).join('line').attr('class', tick => (tick ? 'tick' : 'zero'))
      .attr('x1', tick => `${at(tick)}%`).attr('x2', tick => `${at(tick)}%`).attr('y2', '100%');
    if (row.high !== undefined) {
      svg.append('line').attr('class', 'whisker')
        .attr('x1', `${at(row.low)}%`).attr('x2', `${at(row.high)}%`).attr('y1', '50%').attr('y2', '50%');
    }
    if (row.value !== undefined) {
      svg.append('svg').attr('x', `${at(row.value)}%`).attr('y', '50%')
        .append('path').attr('class', 'mark').attr('d', MARKS[row.verdict] ?? d3.symbol(d3.symbolCircle, 50)());
    }
  }
}

d3.select('#forest').each(function () {
  forest(this);
});
