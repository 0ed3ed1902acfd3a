// The two blocks need different sizes, and only one of them runs.
func.func @main(%c: i1, %x: tensor<?xf32> {shapewright.shape="N"}) -> tensor<?xf32> {
  cf.cond_br %c, ^a, ^b
^a:
  %0 = tosa.abs %x : (tensor<?xf32>) -> tensor<4xf32>
  //> %0: [4]
  //> note[conditional]: this operator needs N = 4, which is no requirement since it may not run
  return %x : tensor<?xf32>
^b:
  %1 = tosa.abs %x : (tensor<?xf32>) -> tensor<5xf32>
  //> %1: [5]
  return %x : tensor<?xf32>
}
