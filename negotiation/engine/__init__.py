"""Arrays in, arrays out. A bundle is a vector of 0 and 1, and a pair is two indices into it."""
