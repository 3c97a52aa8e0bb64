const fs = require("fs");
const [x, y, dir] = fs.readFileSync(0, "utf8").toString().trim().split(/\s+/);
process.stdout.write(`${+x + +y} `);
console.log(dir);
process.exit(0);
console.log("not reached");
