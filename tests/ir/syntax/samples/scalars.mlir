func.func @arith(%i: i32, %f: f32, %c: i1, %v: vector<[4]xf32>, %t: tensor<?xi32>, %s: f8E8M0FNU) {
  %addf = arith.addf %f, %f : f32
  %subf = arith.subf %f, %f : f32
  %mulf = arith.mulf %f, %f : f32
  %divf = arith.divf %f, %f : f32
  %remf = arith.remf %f, %f : f32
  %maximumf = arith.maximumf %f, %f : f32
  %minimumf = arith.minimumf %f, %f : f32
  %maxnumf = arith.maxnumf %f, %f : f32
  %minnumf = arith.minnumf %f, %f : f32
  %addi = arith.addi %i, %i : i32
  %subi = arith.subi %i, %i : i32
  %muli = arith.muli %i, %i : i32
  %shli = arith.shli %i, %i : i32
  %divsi = arith.divsi %i, %i : i32
  %divui = arith.divui %i, %i : i32
  %shrsi = arith.shrsi %i, %i : i32
  %shrui = arith.shrui %i, %i : i32
  %andi = arith.andi %i, %i : i32
  %ori = arith.ori %i, %i : i32
  %xori = arith.xori %i, %i : i32
  %ceildivsi = arith.ceildivsi %i, %i : i32
  %ceildivui = arith.ceildivui %i, %i : i32
  %floordivsi = arith.floordivsi %i, %i : i32
  %remsi = arith.remsi %i, %i : i32
  %remui = arith.remui %i, %i : i32
  %maxsi = arith.maxsi %i, %i : i32
  %maxui = arith.maxui %i, %i : i32
  %minsi = arith.minsi %i, %i : i32
  %minui = arith.minui %i, %i : i32
  %negf = arith.negf %f fastmath<nsz, nnan> {note} : f32
  %fast = arith.addf %f, %f fastmath<afn,nsz,nnan,ninf,reassoc,arcp,contract> : f32
  %wrap = arith.addi %i, %i overflow<nuw,nsw> : i32
  %exact = arith.shrui %i, %i exact : i32
  %sum, %carry = arith.addui_extended %i, %i : i32, i1
  %signed:2 = arith.mulsi_extended %i, %i : i32
  %unsigned:2 = arith.mului_extended %signed#1, %signed : i32
  %mask = arith.cmpi "uge", %t, %t : tensor<?xi32>
  %lanes = arith.cmpf true, %v, %v fastmath<ninf> : vector<[4]xf32>
  %chosen = arith.select %c, %t, %t : tensor<?xi32>
  %merged = arith.select %mask, %t, %t : tensor<?xi1>, tensor<?xi32>
  %bits = arith.bitcast %i : i32 to f32
  %extsi = arith.extsi %i : i32 to i64
  %extui = arith.extui %i : i32 to i64
  %fptosi = arith.fptosi %f : f32 to i7
  %fptoui = arith.fptoui %f : f32 to i7
  %sitofp = arith.sitofp %i : i32 to bf16
  %uitofp = arith.uitofp %i : i32 to bf16
  %index_cast = arith.index_cast %i : i32 to index
  %index_castui = arith.index_castui %i : i32 to index
  %trunci = arith.trunci %i overflow<nuw> : i32 to i8
  %extf = arith.extf %f fastmath<none> : f32 to f64
  %truncf = arith.truncf %f toward_zero fastmath<contract> : f32 to f16
  %wider = arith.scaling_extf %truncf, %s : f16, f8E8M0FNU to f32
  %narrower = arith.scaling_truncf %f, %s upward : f32, f8E8M0FNU to f4E2M1FN
  return
}

func.func @math(%i: i32, %f: f32) {
  %absf = math.absf %f : f32
  %acos = math.acos %f : f32
  %acosh = math.acosh %f : f32
  %asin = math.asin %f : f32
  %asinh = math.asinh %f : f32
  %atan = math.atan %f : f32
  %atanh = math.atanh %f : f32
  %cbrt = math.cbrt %f : f32
  %ceil = math.ceil %f : f32
  %cos = math.cos %f : f32
  %cosh = math.cosh %f : f32
  %erf = math.erf %f : f32
  %erfc = math.erfc %f : f32
  %exp = math.exp %f : f32
  %exp2 = math.exp2 %f : f32
  %expm1 = math.expm1 %f : f32
  %floor = math.floor %f : f32
  %log = math.log %f : f32
  %log10 = math.log10 %f : f32
  %log1p = math.log1p %f : f32
  %log2 = math.log2 %f : f32
  %round = math.round %f : f32
  %roundeven = math.roundeven %f : f32
  %rsqrt = math.rsqrt %f : f32
  %sin = math.sin %f : f32
  %sinh = math.sinh %f : f32
  %sqrt = math.sqrt %f : f32
  %tan = math.tan %f : f32
  %tanh = math.tanh %f : f32
  %trunc = math.trunc %f : f32
  %isfinite = math.isfinite %f : f32
  %isinf = math.isinf %f : f32
  %isnan = math.isnan %f : f32
  %isnormal = math.isnormal %f : f32
  %atan2 = math.atan2 %f, %f fastmath<afn> : f32
  %copysign = math.copysign %f, %f fastmath<afn> : f32
  %powf = math.powf %f, %f fastmath<afn> : f32
  %absi = math.absi %i : i32
  %ctlz = math.ctlz %i : i32
  %cttz = math.cttz %i : i32
  %ctpop = math.ctpop %i : i32
  %fma = math.fma %f, %f, %f : f32
  %clampf = math.clampf %f to [%sin, %cos] : f32
  %fpowi = math.fpowi %f, %i : f32, i32
  %ipowi = math.ipowi %i, %i : i32
  %both:2 = math.sincos %f : f32
  return
}

func.func @index(%i: index) {
  %add = index.add %i, %i
  %sub = index.sub %i, %i
  %mul = index.mul %i, %i
  %divs = index.divs %i, %i
  %divu = index.divu %i, %i
  %ceildivs = index.ceildivs %i, %i
  %ceildivu = index.ceildivu %i, %i
  %floordivs = index.floordivs %i, %i
  %rems = index.rems %i, %i
  %remu = index.remu %i, %i
  %maxs = index.maxs %i, %i
  %maxu = index.maxu %i, %i
  %mins = index.mins %i, %i
  %minu = index.minu %i, %i
  %shl = index.shl %i, %i
  %shrs = index.shrs %i, %i
  %shru = index.shru %i, %i
  %and = index.and %i, %i
  %or = index.or %i, %i
  %xor = index.xor %i, %i
  %casts = index.casts %i : index to i32
  %castu = index.castu %i : index to i32
  %less = index.cmp ult(%i, %i)
  %number = index.constant -7
  %truth = index.bool.constant true
  %width = index.sizeof
  return
}

func.func @undefined() {
  %plain = ub.poison : f32
  %spelled = ub.poison <#ub.poison> : vector<2xi8>
  ub.unreachable
}
