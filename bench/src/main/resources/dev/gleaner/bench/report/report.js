"use strict";
// Draws `data`, which HtmlReport writes. Names come from users: they enter the page only as text.

const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#000000", "#7f3c8d",
  "#8c6d31", "#808080", "#a6b800", "#e7298a", "#1b4f72", "#66c2a5"];
const { plan } = data;
const workloads = Object.keys(plan.workloads);
const byId = (id) => document.getElementById(id);
const round = (value) => (value == null ? "-" : String(Number(Number(value).toPrecision(3))));
const metricIndex = (id) => data.metrics.findIndex((metric) => metric.id === id);

function add(parent, tag, text) {
  const element = parent.appendChild(document.createElement(tag));
  if (text !== undefined) element.textContent = text;
  return element;
}

function addTable(parent, { title, header, rows }) {
  const frame = add(parent, "div");
  frame.className = "scroll";
  const table = add(frame, "table");
  add(table, "caption", title);
  for (const cells of [header, ...rows]) {
    const row = add(table, "tr");
    cells.forEach((cell) => add(row, cells === header ? "th" : "td", cell));
  }
}

function addChoices(id, names) {
  names.forEach((name) => add(byId(id), "option", name));
  byId(id).addEventListener("change", draw);
}

function chosenWorkloads() {
  const index = byId("workload").selectedIndex;
  return workloads.length === 1 || index === 0 ? workloads : [workloads[index - 1]];
}

function pointOf(workload, collector, heap) {
  return data.points.find((p) => p.workload === workload && p.collector === collector && p.heap === heap);
}

/** The geometric mean over the chosen workloads, or null unless the collector completed them all. */
function mean(collector, heap, figure) {
  const points = chosenWorkloads().map((workload) => pointOf(workload, collector, heap));
  if (points.includes(undefined)) return null;
  // One workload that never collected would make the mean of all zero.
  if (points.length > 1 && points.some((point) => figure(point) === 0)) return null;
  return Math.exp(points.reduce((sum, point) => sum + Math.log(figure(point)), 0) / points.length);
}

function seriesOfCollectors(type, values, style = {}) {
  return plan.collectors.map((name, index) => ({
    name,
    type,
    data: values(name),
    color: COLOURS[index % COLOURS.length],
    symbolSize: 7,
    lineStyle: { type: name.startsWith("hotspot:") ? "dashed" : "solid" },
    ...style,
  }));
}

function plot(id, xAxis, yAxis, series, trigger = "axis") {
  const chart = echarts.getInstanceByDom(byId(id)) ?? echarts.init(byId(id), null, { renderer: "svg" });
  chart.setOption({
    animation: false,
    grid: { left: 36, right: 24, top: 36, bottom: 64, containLabel: true },
    legend: { type: "scroll", bottom: 0 },
    tooltip: { trigger, confine: true, valueFormatter: round },
    xAxis: { nameLocation: "middle", nameGap: 28, ...xAxis },
    yAxis,
    series,
  }, true);
}

function draw() {
  const heap = plan.heaps[byId("heap").selectedIndex];
  const metric = byId("metric").selectedIndex;
  const [workload] = chosenWorkloads();
  const sized = (name) => {
    const point = data.points.find((p) => p.workload === workload && p.heap === name);
    return point && chosenWorkloads().length === 1 && name.endsWith("x") ? `${name} = ${point.mebibytes}m` : name;
  };
  const heapAxis = { type: "category", name: "Heap (x: times the least that G1 needs)", data: plan.heaps.map(sized) };
  const acrossHeaps = (figure) =>
    seriesOfCollectors("line", (collector) => plan.heaps.map((each) => mean(collector, each, figure)));

  plot("by-heap", heapAxis, { name: data.metrics[metric].unit }, acrossHeaps((point) => point.means[metric]));
  plot("overhead", heapAxis, { name: "times", min: 1 }, acrossHeaps((point) => point.overhead));

  const part = (id) => (collector) => mean(collector, heap, (point) => point.means[metricIndex(id)]);
  const [steady, outside] = [part("STEADY"), part("MUTATOR")];
  const paused = (collector) => (steady(collector) === null ? null : steady(collector) - outside(collector));
  const bars = (name, color, figure) =>
    ({ name, color, type: "bar", stack: "time", barMaxWidth: 28, data: plan.collectors.map(figure) });
  plot("split", { name: "ms in the steady state" },
    { type: "category", data: plan.collectors, inverse: true, axisLabel: { width: 170, overflow: "truncate", interval: 0 } },
    [bars("Outside pauses", "#b3b3b3", outside), bars("In pauses", "#d55e00", paused)]);

  plot("pauses",
    { type: "category", name: "Percentile", data: data.percentiles.map((p) => (p === 100 ? "max" : p)) },
    { type: "log", name: "ms" },
    seriesOfCollectors("line", (collector) =>
      data.percentiles.map((_, i) => mean(collector, heap, (point) => point.pausePercentiles[i]) || null)));

  byId("timeline-note").textContent = `The first run of ${workload} at ${sized(heap)}, before and after each collection.`;
  const pausesOf = (collector) => pointOf(workload, collector, heap)?.timeline ?? [];
  const clock = { type: "value", name: "Seconds since launch" };
  plot("use", clock, { name: "MiB" }, seriesOfCollectors("line",
    (collector) => pausesOf(collector).filter((pause) => "after" in pause)
      .flatMap((pause) => [[pause.at / 1e3, pause.before], [(pause.at + pause.millis) / 1e3, pause.after]]),
    { showSymbol: false, lineStyle: { width: 1 } }));
  plot("timeline", clock, { name: "ms" }, seriesOfCollectors("scatter",
    (collector) => pausesOf(collector).map((pause) => [pause.at / 1e3, pause.millis]), { symbolSize: 5 }), "item");
}

data.verdict.forEach((sentence) => add(byId("verdict"), "p", sentence));
data.tables.forEach((table, index) => addTable(byId(index === 0 ? "summary" : "details"), table));
byId("origin").textContent = `${plan.command} \u00b7 ${data.machine} \u00b7 ${plan.started}`;
addChoices("workload", workloads.length === 1 ? workloads : ["All workloads", ...workloads]);
addChoices("metric", data.metrics.map((metric) => metric.title));
addChoices("heap", plan.heaps);
addEventListener("resize", () =>
  document.querySelectorAll(".chart").forEach((chart) => echarts.getInstanceByDom(chart).resize()));
draw();
