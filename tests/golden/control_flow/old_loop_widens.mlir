// Before LLVM 21 a tensor may grow. The second one changes only on the second iteration.
func.func @main(%seed: tensor<2x5xf32>, %go: tensor<i1>) -> tensor<?x?xf32> {
  %r:2 = "tosa.while_loop"(%seed, %seed) ({
  //> %r#0: [?, 5]
  //> %r#1: [?, 5]
  //> warning[while_loop.carried]: the body turns `%a`, a carried 2×5 tensor, into 4×5; from LLVM 21 on that is an error
  ^bb0(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>):
  //> %a: [?, 5]
  //> %b: [?, 5]
    "tosa.yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>):
  //> %a: [?, 5]
  //> %b: [?, 5]
    %longer = "tosa.concat"(%a, %a) {axis = 0 : i64} : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
    //> %longer: [?, 5]
    "tosa.yield"(%longer, %a) : (tensor<?x?xf32>, tensor<?x?xf32>) -> ()
  }) : (tensor<2x5xf32>, tensor<2x5xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>)
  return %r#1 : tensor<?x?xf32>
}
