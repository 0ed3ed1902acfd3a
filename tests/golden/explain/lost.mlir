// An unknown dimension names the operator that lost it.
// options: --explain %y --format table
func.func @main(%x: tensor<4x8xf32>) -> tensor<?x?xf32> {
  %kept = "my.filter"(%x) : (tensor<4x8xf32>) -> tensor<?x8xf32>
  //> %kept: [?, 8]
  %e = tosa.exp %kept : (tensor<?x8xf32>) -> tensor<?x?xf32>
  //> %e: [?, 8]
  %y = tosa.concat %e, %x {axis = 0 : i32} : (tensor<?x?xf32>, tensor<4x8xf32>) -> tensor<?x?xf32>
  //> %y: [?, 8]
  return %y : tensor<?x?xf32>
}
//> explain %y[0]:
//>   %kept[0] = ?, unknown: unknown from here on: `my.filter` has no shape rule
//>   %e[0] = ?, copied: the same as axis 0 of `%kept`
//>   %x[0] = 4, input: an input
//>   %y[0] = ?, computed: %e[0]+%x[0], where %e[0] = ? and %x[0] = 4
//> explain %y[1]:
//>   %kept[1] = 8, declared: from the declared type: `my.filter` has no shape rule
//>   %e[1] = 8, copied: the same as axis 1 of `%kept`
//>   %y[1] = 8, copied: the same as axis 1 of `%e`
//> lost.mlir: fits LLVM 19 to 22, read as 22; needs pro_fp
//>
//> %y in @main is ?×8
//>
//>   axis 0: ?
//>     line 4  %kept[0]  my.filter    ?  unknown from here on: `my.filter` has no shape rule
//>     line 5  %e[0]     tosa.exp     ?  the same as axis 0 of `%kept`
//>     line 3  %x[0]                  4  an input
//>     line 6  %y[0]     tosa.concat  ?  %e[0]+%x[0], where %e[0] = ? and %x[0] = 4
//>
//>   axis 1: 8
//>     line 4  %kept[1]  my.filter    8  from the declared type: `my.filter` has no shape rule
//>     line 6  %y[1]     tosa.concat  8  unchanged through 2 operators
//>
//> no errors
