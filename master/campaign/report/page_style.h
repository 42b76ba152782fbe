// The report's style sheet. Colour never carries a meaning alone: cells have letters too.
#pragma once

namespace sprouts {

inline constexpr const char* kPageStyle = R"(
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1c2430; --soft: #5a6575;
  --rule: #e0e4ea; --win: #1f66b3; --loss: #b85410; --on: #fff; --plain: #3d7a68; --alarm: #c4122f; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #12161c; --card: #1b212a; --ink: #e6eaf0; --soft: #9aa5b5; --rule: #2f3845;
    --win: #6aaaf0; --loss: #f0a060; --on: #12161c; --plain: #6cc0a6; --alarm: #ff6b81; } }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 20px 24px; max-width: 1320px; background: var(--page);
  color: var(--ink); font: 14px/1.4 system-ui, sans-serif; }
h1 { margin: 0; font-size: 22px; }
h2 { margin: 0 0 6px; font-size: 14px; }
p { margin: 6px 0; color: var(--soft); overflow-wrap: anywhere; }
.card { padding: 12px 14px; min-width: 0; background: var(--card); border: 1px solid var(--rule);
  border-radius: 8px; }
#figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 12px;
  margin: 12px 0; color: var(--soft); }
#figures b { display: block; color: var(--ink); font-size: 22px; }
#alarm { padding: 12px 14px; border-radius: 8px; background: var(--alarm); color: var(--on);
  font-size: 18px; font-weight: 700; }
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr));
  gap: 12px; }
#outcomes { grid-row: span 3; }
#hardest, #tree, #outlook { grid-column: 1 / -1; }
#tree, #outlook { overflow-x: auto; }
#tree svg { min-width: 900px; }
.name { fill: var(--ink); font-family: ui-monospace, monospace; }
.present { font-weight: 700; }
.aside { opacity: .45; }
#hardest div { display: grid; grid-template-columns: repeat(auto-fill, minmax(190px, 1fr));
  gap: 12px; }
figure { margin: 0; text-align: center; overflow-wrap: anywhere; }
figure svg { height: 200px; background: #fff; border-radius: 6px; }
#ledger { grid-column: 1 / -1; overflow-x: auto; }
table { width: 100%; font-variant-numeric: tabular-nums; }
th { color: var(--soft); font-size: 12px; font-weight: 500; }
#outcomes table { table-layout: fixed; border-spacing: 4px; }
#outcomes td { padding: 3px 0; text-align: center; font-size: 12px; line-height: 1.3; }
#outcomes td b { display: block; font-size: 15px; }
.win { --hue: var(--win); }
.loss { --hue: var(--loss); }
.solved, .published, .open { border: 1.5px solid var(--hue, var(--soft)); border-radius: 6px; }
.solved { background: var(--hue, var(--soft)); color: var(--on); }
.published { color: var(--hue, var(--soft)); }
.open { border: 1.5px dashed var(--soft); color: var(--soft); }
.surprise { outline: 3px solid var(--alarm); }
.key { display: inline-block; margin-right: 12px; font-size: 12px; }
.key i { display: inline-block; width: 12px; height: 12px; margin-right: 4px; border-radius: 3px;
  vertical-align: -1px; }
#ledger table, #outlook table { border-collapse: collapse; }
#ledger td, #ledger th, #outlook td, #outlook th { padding: 3px 8px; text-align: right;
  border-bottom: 1px solid var(--rule); white-space: nowrap; }
#ledger th, #outlook th { white-space: normal; }
#ledger td:last-child, #ledger th:last-child { text-align: left; white-space: normal; }
#ledger code { display: block; min-width: 16ch; overflow-wrap: anywhere; }
#outlook td:last-child { white-space: normal; }
code { font-size: 11px; }
.nothing { padding: 60px 20px; text-align: center; }
svg { display: block; width: 100%; }
text { fill: var(--soft); font-size: 11px; }
.grid { stroke: var(--rule); }
.axis { stroke: var(--soft); }
.thread { fill: none; stroke: var(--soft); opacity: .45; }
.curve { fill: none; stroke: var(--plain); stroke-width: 1.5; stroke-linejoin: round; }
.shade { fill: var(--plain); opacity: .15; }
circle, .bar { fill: var(--hue, var(--plain)); }
@media print {
  * { print-color-adjust: exact; -webkit-print-color-adjust: exact; }
  body { padding: 0; background: none; font-size: 11px; }
  #tree, #outlook, #ledger { overflow: visible; }
  #tree svg { min-width: 0; }
  #tree text { font-size: 12px; }
  #ledger td, #ledger th, #outlook td, #outlook th { padding: 2px 3px; font-size: 9px; }
  code { font-size: 8px; }
  tr, figure, section:not(#ledger, #hardest) { break-inside: avoid; } }
)";

}  // namespace sprouts
