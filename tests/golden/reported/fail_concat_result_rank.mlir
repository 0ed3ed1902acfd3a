// Written for LLVM 22. Fault seen in other tools: crash on invalid graph.
// answer: error: concat result is declared rank 1 but the inputs have rank 3
// cause: %joined mentions rank 1 3
func.func @main(%a: tensor<2x3x4xf32>, %b: tensor<2x3x5xf32>) -> tensor<?xf32> {
  %joined = tosa.concat %a, %b {axis = 2 : i32} : (tensor<2x3x4xf32>, tensor<2x3x5xf32>) -> tensor<?xf32>
  //> %joined: [2, 3, 9]
  //> error[concat.result]: `%joined` is declared with rank 1 (?), but concat gives rank 3 (2×3×9)
  //> fix: declare `%joined` as tensor<2x3x9xf32>
  return %joined : tensor<?xf32>
}
