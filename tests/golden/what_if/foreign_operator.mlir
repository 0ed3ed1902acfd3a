// A foreign operator's declared result holds only for its declared operands.
// options: --input %x=N,8
func.func @main(%x: tensor<1x8xf32>, %y: tensor<1x8xf32>) -> tensor<1x4xf32> {
//> %x: [N, 8]
  %a = "my.op"(%x) : (tensor<1x8xf32>) -> tensor<1x4xf32>
  //> %a: [?, ?]
  %b = "my.op"(%y) : (tensor<1x8xf32>) -> tensor<1x4xf32>
  //> %b: [1, 4]
  %c = math.erf %x : tensor<1x8xf32>
  //> %c: [N, 8]
  return %a : tensor<1x4xf32>
}
