let seed = 12345;
for (let i = 0; i < 3; i++) {
  seed = (seed * 1103515245 + 12345) % 2147483648;
  console.log(seed, seed << 8, seed | 0x80000000, -seed >> 2, seed ** 2 > 2 ** 53);
}
const one = [2], none = [];
console.log(one * 3, [1, 2] == [1, 2], none ? "kept" : "lost", "" ? "kept" : "lost", "10" < "9");
const grid = [[1, 2], [3]];
for (let x = 0; x < 2; x++) for (let y = 0; y < 2; y++) console.log(grid[x][y], grid[x][y - 1]);
