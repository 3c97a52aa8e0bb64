console.log(1n << 70n); // expect error: BigInt
