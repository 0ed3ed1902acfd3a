// Operands must agree, and a comparison gives i1.
func.func @main(%x: tensor<2xf32>, %n: tensor<2xi32>) -> tensor<2xf32> {
  %a = tosa.add %x, %n : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
  //> %a: [2]
  //> error[add.element]: element types differ: `%n` has i32, but `%x` has f32
  %b = tosa.exp %a : (tensor<2xf32>) -> tensor<2xf32>
  //> %b: [2]
  %c = tosa.greater %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  //> %c: [2]
  //> error[greater.element]: `%c` is declared with elements of f32, but greater of f32 gives i1
  //> fix: declare `%c` as tensor<2xi1>
  return %b : tensor<2xf32>
}
