// Three weights agree against the first, which is one mistake.
func.func @main(%x: tensor<1x?x?xf32> {shapewright.shape="1,S,D"}, %w1: tensor<1x65x8xf32>, %w2: tensor<1x64x8xf32>, %z: tensor<1xf32>) -> tensor<?x?x?xf32> {
//> %x: [1, S, D] = [1, S, 65]
  %q = tosa.matmul %x, %w1, %z, %z : (tensor<1x?x?xf32>, tensor<1x65x8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?xf32>
  //> %q: [1, S, 8]
  %k = tosa.matmul %x, %w2, %z, %z : (tensor<1x?x?xf32>, tensor<1x64x8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?xf32>
  //> %k: [1, S, 8]
  //> error[matmul.inner]: `%k` needs D = 64, but `%q` needs D = 65
  %v = tosa.matmul %x, %w2, %z, %z : (tensor<1x?x?xf32>, tensor<1x64x8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?xf32>
  //> %v: [1, S, 8]
  %u = tosa.matmul %x, %w2, %z, %z : (tensor<1x?x?xf32>, tensor<1x64x8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?xf32>
  //> %u: [1, S, 8]
  return %q : tensor<?x?x?xf32>
}
//> requires: D = 65 (from %q)
