struct Small { unsigned low : 3; }; // expect error: `low : 3` is not supported
