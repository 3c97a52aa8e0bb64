<?php
function total($rows) {
  $sum = 0;
  foreach ($rows as $i => $row) foreach ($row as $v) $sum += $v;
  return $sum;
}
$grid = array();
foreach (range(0, 1) as $i) { $grid[$i][0] = $i + 1; }
$copy = $grid;
$copy[0][0] = 10;
$names[] = 'a';
$step = ['up' => 1];
echo "{$step['up']} $i " . total($grid) . total($copy) . count($names); // expect: 1 1 3121
?>
