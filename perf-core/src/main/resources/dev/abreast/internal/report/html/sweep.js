// Throughput, latency and CPU time against threads.

const SWEEP_CHARTS = [
  {
    title: 'Throughput',
    format: rate,
    ideal: (first, threads) => (first.y * threads) / first.x,
    spread: ({ threads, cost }) => {
      const per = nanos => nanos && (threads * 1e9) / nanos;
      return cost && { mean: per(cost.mean), low: per(cost.high), high: per(cost.low) };
    },
  },
  { title: 'Latency', format: time, ideal: first => first.y, spread: count => count.cost },
  { title: 'CPU per operation', format: time, ideal: first => first.y, spread: count => count.cpu },
];

/** From zero, or by ratios where the largest figure would flatten the others. */
function sweepAxis(points, ideal) {
  const [least, best] = d3.extent(points, point => point.y);
  // A wide interval or the ideal may leave the chart, but not squeeze it.
  const ceiling = Math.min(1.6 * best, Math.max(1.1 * best, ideal, d3.max(points, point => point.high) ?? 0));
  if (best < 10 * least) {
    return { scale: d3.scaleLinear().domain([0, ceiling]).nice(4) };
  }
  const [low, high] = [least / 1.4, ceiling * 1.15];
  const ticks = d3.range(Math.floor(Math.log10(low)), Math.log10(high))
    .flatMap(power => (best < 100 * least ? [1, 2, 5] : [1]).map(digit => digit * 10 ** power))
    .filter(tick => tick >= low && tick <= high);
  return { scale: d3.scaleLog().domain([low, high]), ticks };
}

function sweepChart(parent, sweep, { title, format, ideal, spread }) {
  const sides = sweep.sides.map(side =>
    side.filter(spread).map(count => ({ x: count.threads, y: spread(count).mean, ...spread(count) })));
  const [first] = sides[1];
  if (!first) {
    return;
  }
  const all = sides.flat();
  const counts = d3.sort(new Set(all.map(point => point.x)));
  const [fewest, most] = d3.extent(counts);
  const x = d3.scaleLog().domain([fewest, most]);
  const reach = Math.max(fewest, Math.min(data.cores ?? most, most));
  const y = sweepAxis(all, ideal(first, reach));
  const marksCores = data.cores >= fewest && data.cores <= most;
  const words = point =>
    format(point.y) + (point.low === undefined ? '' : ` (${format(point.low)} to ${format(point.high)})`);
  chart(parent, {
    kind: 'threads',
    title: y.ticks ? `${title}, log scale` : title,
    x: {
      scale: x,
      ticks: room => spaced(counts, room, 26),
      format: String,
      label: marksCores || !data.cores ? 'threads' : `threads, on ${data.cores} cores`,
    },
    y: { ...y, format },
    series: [
      ...SIDES.map((name, side) => ({
        name, line: true, dots: true, points: sides[side], shift: sides[0].length ? 4 * side - 2 : 0,
      })),
      { name: 'ideal', line: true, curve: d3.curveMonotoneX, points: counts.map(at => ({ x: at, y: ideal(first, at) })) },
    ],
    rules: marksCores ? [{ x: data.cores, label: data.cores > 1 ? `${data.cores} cores` : '1 core', kind: 'cores' }] : [],
    describe: at =>
      `${at}: ` +
      sides.flatMap((side, i) => side.filter(point => point.x === at).map(point => `${SIDES[i]} ${words(point)}`)).join(', '),
  });
}

d3.selectAll('.sweep .charts').data(data.sweeps).each(function (sweep) {
  SWEEP_CHARTS.forEach(kind => sweepChart(d3.select(this), sweep, kind));
});
