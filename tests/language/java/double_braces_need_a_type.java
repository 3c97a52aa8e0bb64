var steps = new () {{ put("up", 1); }};
// expect error: new … {{ …; }}
