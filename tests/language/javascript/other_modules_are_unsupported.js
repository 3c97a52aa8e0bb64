const http = require("http"); // expect error: module `http`
