for (const number of [2, 1e21, 1.5, NaN]) {
  try { console.log(BigInt(number)); } catch (error) { console.log(error instanceof RangeError); }
}
