// A chunk that is never closed ends at the separator, and each chunk has its own names.
// options: --split-input-file
func.func @f(%x: tensor<2xf32>) -> tensor<?xf32> {
//> error[syntax]: this `{` is never closed
  %y = tosa.abs %x : (tensor<2xf32>) -> tensor<?xf32>
  //> %y: [2]

// -----

func.func @f(%x: tensor<3xf32>) -> tensor<?xf32> {
  %y = tosa.abs %x : (tensor<3xf32>) -> tensor<?xf32>
  //> %y: [3]
  return %y : tensor<?xf32>
}
