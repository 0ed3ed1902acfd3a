// Each operator is read by its own form.
func.func @main(%x: tensor<2x4xf32>, %w: tensor<3x4xf32>, %b: tensor<3xf32>) -> tensor<?x?xf32> {
  %f = tosa.fully_connected %x, %w, %b : (tensor<2x4xf32>, tensor<3x4xf32>, tensor<3xf32>) -> tensor<?x?xf32>
  //> %f: [2, 3]
  //> warning[generation]: `tosa.fully_connected` is written as in LLVM 19 and 20, but the file is read as LLVM 21
  %y = tosa.clamp %f {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<?x?xf32>) -> tensor<?x?xf32>
  //> %y: [2, 3]
  return %y : tensor<?x?xf32>
}
