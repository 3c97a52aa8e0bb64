if (new Boolean(false)) console.log("true"); // expect error: `new Boolean` is not supported
