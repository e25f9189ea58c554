// Package model ties a trained quantizer to the user's data: the [Schema] of its columns, the
// [Scaling] from readings to cues, and its labels. A [Model] encodes, decodes and classifies, and
// is kept as one JSON file, which docs/model-file.md describes.
package model
