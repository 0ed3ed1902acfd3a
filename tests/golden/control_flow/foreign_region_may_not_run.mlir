// What holds only under the guard says nothing about the rest.
func.func @main(%x: tensor<?xf32> {shapewright.shape = "N"}) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  //> %c0: index
  %c4 = arith.constant 4 : index
  //> %c4: index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  //> %n: index
  %is4 = arith.cmpi eq, %n, %c4 : index
  //> %is4: i1
  scf.if %is4 {
    %s = tensor.cast %x : tensor<?xf32> to tensor<4xf32>
    //> %s: [4]
    //> note[conditional]: this operator needs N = 4, which is no requirement since it may not run
  }
  %e = tosa.abs %x : (tensor<?xf32>) -> tensor<?xf32>
  //> %e: [N]
  return %e : tensor<?xf32>
}
