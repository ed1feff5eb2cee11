!0 = i64
#0 = "m"
func.func @k(%x: i64) -> i64 {
 %t = arith.constant true
 
 return %x : i64
}
