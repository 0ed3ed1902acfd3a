// Written for LLVM 22. Fault seen in other tools: crash on invalid graph.
// answer: error: reduce_max axis 2 is out of range for rank 2
// cause: %peak mentions axis 2 rank
func.func @main(%x: tensor<4x6xf32>) -> tensor<*xf32> {
  %magnitude = tosa.abs %x : (tensor<4x6xf32>) -> tensor<*xf32>
  //> %magnitude: [4, 6]
  %peak = tosa.reduce_max %magnitude {axis = 2 : i32} : (tensor<*xf32>) -> tensor<*xf32>
  //> %peak: tensor<*xf32>
  //> error[reduce_max.axis]: axis 2 is out of range for `%magnitude`, which has rank 2 (4×6)
  return %peak : tensor<*xf32>
}
