<script type="text/javascript">
// given input: 7
const fs = require("fs");
fs.writeFileSync("output.txt", fs.readFileSync("input.txt", "utf8").trim() + "!\n") // expect: 7!
</script>
