package paper

// This file holds the figures that the paper prints. They are only ever set beside ours.

// pair is a figure for the training set and for the test set, each with its 2σ if the paper has one.
type pair struct{ train, trainSpread, test, testSpread float64 }

func once(train, test float64) pair { return pair{train: train, test: test} }

type network struct {
	arch                     string
	weights                  int
	mse, entropy, classError pair
}

// equalPoints is Tables 1 and 2: flat, tree and multistage, at each of three sizes.
var equalPoints = []network{
	{arch: "flat:27", mse: pair{0.532, 0.007, 0.614, 0.014}, entropy: pair{4.751, 0.003, 4.684, 0.012}, classError: pair{11.804, 2.623, 12.444, 2.514}},
	{arch: "tree:3x3x3", mse: pair{0.568, 0.005, 0.656, 0.018}, entropy: pair{4.747, 0.003, 4.596, 0.026}, classError: pair{15.999, 1.133, 13.222, 0.916}},
	{arch: "multistage:3x3x3", mse: pair{0.756, 0.004, 0.797, 0.009}, entropy: pair{4.501, 0.025, 4.439, 0.045}, classError: pair{16.481, 0.257, 17.222, 0.497}},
	{arch: "flat:64", mse: once(0.370, 0.502), entropy: once(5.992, 5.742), classError: once(5.568, 10.667)},
	{arch: "tree:4x4x4", mse: once(0.406, 0.549), entropy: once(5.987, 5.677), classError: once(8.463, 6.667)},
	{arch: "multistage:4x4x4", mse: once(0.646, 0.671), entropy: once(5.567, 5.409), classError: once(15.367, 9.333)},
	{arch: "flat:125", mse: once(0.260, 0.481), entropy: once(6.946, 6.197), classError: once(6.013, 8.667)},
	{arch: "tree:5x5x5", mse: once(0.294, 0.486), entropy: once(6.939, 6.246), classError: once(6.236, 6.667)},
	{arch: "multistage:5x5x5", mse: once(0.547, 0.582), entropy: once(6.570, 6.216), classError: once(10.468, 14.000)},
}

// equalWeights is Table 3: the same three kinds, at each of two sizes.
var equalWeights = []network{
	{arch: "flat:14", weights: 15, mse: once(0.658, 0.715), classError: once(16.704, 12.00)},
	{arch: "tree:2x2x2", weights: 15, mse: once(0.858, 0.929), classError: once(22.049, 18.667)},
	{arch: "multistage:5x5x5", weights: 16, mse: once(0.547, 0.582), classError: once(10.468, 14.000)},
	{arch: "flat:40", weights: 41, mse: once(0.601, 0.581), classError: once(11.804, 14.000)},
	{arch: "tree:3x3x3", weights: 40, mse: pair{0.568, 0.005, 0.656, 0.018}, classError: pair{15.999, 1.133, 13.222, 0.916}},
	{arch: "multistage:13x13x13", weights: 40, mse: once(0.317, 0.394), classError: once(2.227, 13.333)},
}

const perceptronError = 3 // percent, for one layer and for several
