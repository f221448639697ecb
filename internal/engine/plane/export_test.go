package plane

// Awkward is for the tests that import the oracle, which imports this package.
var Awkward = awkward
