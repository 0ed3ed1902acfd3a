// A changed stride makes the declared types stale. That is one mistake, with one fix for all of them.
func.func @main(%x: tensor<1x8x8x3xf32>) -> tensor<1x5x5x3xf32> {
  %p = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<1x8x8x3xf32>) -> tensor<1x7x7x3xf32>
  //> %p: [1, 4, 4, 3]
      //> error[max_pool2d.result]: `%p` is declared 1×7×7×3, but max_pool2d gives 1×4×4×3: axis 1 is 4, not 7
      //> fix: update every type to follow the inputs
  %t = tosa.tanh %p : (tensor<1x7x7x3xf32>) -> tensor<1x7x7x3xf32>
  //> %t: [1, 4, 4, 3]
  %q = tosa.max_pool2d %t {kernel = array<i64: 3, 3>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<1x7x7x3xf32>) -> tensor<1x5x5x3xf32>
  //> %q: [1, 2, 2, 3]
  return %q : tensor<1x5x5x3xf32>
}
