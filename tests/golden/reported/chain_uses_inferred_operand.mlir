// Written for LLVM 22. Fault seen in other tools: missing inference.
// answer: tensor<5x9xf32>
func.func @main(%a: tensor<5x2xf32>, %b: tensor<5x7xf32>) -> tensor<?x?xf32> {
  %a_abs = tosa.abs %a : (tensor<5x2xf32>) -> tensor<?x?xf32>
  //> %a_abs: [5, 2]
  %b_exp = tosa.exp %b : (tensor<5x7xf32>) -> tensor<?x?xf32>
  //> %b_exp: [5, 7]
  %joined = tosa.concat %a_abs, %b_exp {axis = 1 : i32} : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  //> %joined: [5, 9]
  return %joined : tensor<?x?xf32>
}
