int step = "sideways" switch { "up" => 1, "down" => -1 }; // expect error: no branch of the `switch` fits
