(** Generated: a proof of each obligation, for the checker. *)

From Coq Require Import ZArith List.
From Charos Require Import Rules Machine Obligations Checker Strategy Invariant Lemmas.
Import ListNotations.
Open Scope Z_scope.

(* init does not fail *)
Definition proof1 := Refutation
  []
  [].

(* the invariant holds after init *)
Definition proof2 := Refutation
  [By 1 []%positive; By 2 [7]%positive; By 3 [7]%positive; By 2 [10]%positive; By 3 [10]%positive; By 4 [10;
    2]%positive; By 5 [1]%positive; By 6 [1; 7]%positive]
  [].

(* receive_block returns two integers *)
Definition proof3 := Refutation
  []
  [].

(* both coordinates are even *)
Definition proof4 := Refutation
  [By 7 [39]%positive; By 7 [48]%positive]
  [].

(* the move is on the board *)
Definition proof5 := Refutation
  [By 8 [4; 18; 49]%positive; By 8 [7; 24; 57]%positive]
  [].

(* the move is to a free slot *)
Definition proof6 := Refutation
  [By 9 [3]%positive; By 10 [11]%positive]
  [].

(* the first block in a window puts white in it *)
Definition proof7 := Refutation
  [By 11 [4]%positive; By 3 [4]%positive; By 11 [3]%positive; By 12 [3; 11]%positive; Congruent 184 331; Congruent 199
    322; By 13 [4]%positive; By 13 [3]%positive; By 14 [322; 199]%positive; By 9 [3]%positive; By 15 [4; 16]%positive;
    By 14 [331; 184]%positive; By 16 [3]%positive; By 17 [58; 3]%positive; By 18 [3]%positive]
  [[(-371)]; [(-333)]; [(-324)]].

(* the invariant holds again *)
Definition proof8 := Refutation
  [Branch 223 false; Branch 223 true; By 19 [4; 223]%positive; Branch 228 false; Branch 228 true; Branch 227 false; By
    20 [76; 4; 228; 223; 227]%positive; By 21 [228; 15; 76; 227]%positive; Branch 235 false; Branch 235 true; By 22 [7;
    235]%positive; Branch 239 false; Branch 239 true; By 23 [82; 7; 239; 235]%positive; By 24 [239; 20; 82]%positive;
    Branch 209 false; Branch 209 true; Branch 208 false; By 25 [67; 209; 208]%positive; Branch 214 false; Branch 214
    true; Branch 213 false; By 26 [70; 67; 214; 209; 208; 213]%positive; By 21 [214; 20; 70; 213]%positive; By 27 [1; 4;
    223]%positive; By 28 [2; 235; 7]%positive; By 24 [239; 2; 82]%positive; By 29 [4; 1; 223]%positive; By 30 [1; 76;
    228; 227]%positive; By 31 [2; 209; 67; 208]%positive; By 21 [214; 2; 70; 213]%positive; By 32 [70; 2; 214;
    213]%positive; By 33 [2; 67; 209; 208]%positive; Branch 222 false; Branch 222 true; By 34 [2; 67; 209]%positive;
    Branch 234 false; Branch 234 true; Branch 238 false; Branch 238 true; By 35 [20; 239; 235; 238; 234]%positive; By 36
    [70; 67; 239; 235; 234; 238]%positive; By 37 [70; 67; 214; 209]%positive; By 19 [67; 209]%positive; By 24 [228; 15;
    76]%positive; By 38 [228; 223; 222; 76]%positive; By 21 [239; 20; 70; 238]%positive; By 39 [4; 223; 76;
    222]%positive; By 25 [67; 235; 234]%positive; By 24 [214; 20; 70]%positive; By 40 [1; 223; 228; 222; 76]%positive;
    By 41 [4; 1; 76]%positive; By 42 [82; 2; 7]%positive; By 43 [4; 1; 223; 76; 222]%positive; By 44 [1; 228;
    76]%positive; By 34 [1; 76; 228]%positive; By 30 [1; 76; 223; 222]%positive; By 32 [70; 2; 239; 238]%positive; By 42
    [82; 6; 7]%positive; By 41 [4; 3; 76]%positive; By 33 [2; 67; 235; 234]%positive; By 45 [3; 4; 76; 1; 223;
    222]%positive; By 46 [222; 4; 1; 223]%positive; By 21 [239; 2; 70; 238]%positive; By 31 [2; 235; 67; 234]%positive;
    By 47 [76; 4; 3; 222; 1; 223]%positive; By 48 [4; 1; 222; 223]%positive; By 49 [1; 76; 4; 3; 222; 223]%positive; By
    50 [1; 76; 4; 3; 222; 223]%positive; By 51 [4; 3; 76; 222; 1; 223]%positive; By 52 [4; 223; 222]%positive; By 53
    [235; 234]%positive; By 54 [4; 3; 76; 228; 223; 222]%positive; By 55 [239; 20; 238]%positive; By 56 [2; 20; 239;
    238]%positive; By 57 [2; 235; 234]%positive; By 58 [76; 4; 3; 228; 223; 222]%positive; By 59 [2; 7; 235]%positive;
    By 29 [82; 2; 239]%positive; By 60 [2; 235; 7]%positive; By 44 [1; 223; 4]%positive; By 61 [223; 1; 222;
    4]%positive; By 62 [3; 4; 76; 1; 228]%positive; By 63 [4; 3; 76; 1; 228]%positive; By 64 [223; 1; 4; 222]%positive;
    By 65 [1; 228; 76]%positive; By 29 [70; 2; 214]%positive; By 24 [214; 2; 70]%positive; By 66 [2; 209; 67]%positive;
    By 27 [1; 76; 228]%positive; By 67 [4; 1; 223; 222]%positive; By 68 [223; 1; 4]%positive; By 69 [1; 228; 76;
    227]%positive; By 33 [1; 76; 228; 227]%positive; By 70 [1; 228; 76; 227]%positive]
  [[(-276); (-283); (-252); 277; (-189); (-284); (-286); (-298); (-299)]; [(-284); (-286); (-288); (-245); (-289);
    (-290); (-291); (-298); (-299); (-300); (-301); (-302); (-303)]; [(-273); (-155); (-164); 272; 275; (-189); (-283);
    (-286)]; [279; (-283); (-286); (-288); (-289); (-290); (-291); (-292); (-295); (-300); (-301); (-302); (-303)];
    [(-286); (-288); (-245); (-289); (-290); (-291); (-292); (-295); (-298); (-299); (-300); (-301); (-302); (-303)];
    [(-276); (-261); (-252); 277; (-189); (-285); (-283)]; [(-288); (-245); (-303); (-289); (-290); (-291); (-292);
    (-295); (-298); (-299); (-300); (-301); (-302)]; [(-247); (-273); (-164); (-189); (-284); (-298); (-299)]; [(-273);
    (-164); 275; (-189); (-286); (-284); (-298); (-299)]; [(-169); 266; 255; 247; (-286); (-284); (-298)]; [(-245);
    (-289); (-303); (-302); (-290); (-291); (-292); (-295); (-298); (-299); (-300); (-301)]; [(-289); (-290); (-291);
    (-292); (-219); (-295); (-298); (-299); (-300); (-301); (-302); (-303)]; [267; 255; (-286); (-284); 156; 247; 279;
    (-298)]; [(-267); 247; 277; (-189); (-285); (-283)]; [273; (-159); (-256); (-157); 156; (-254); 253; (-260); 277;
    (-189); (-292)]; [(-255); 267; 272; (-157); 156; (-254); 253; (-260); (-163); 277; 275; (-189); (-285); (-292)];
    [247; (-260); (-163); 277; 275; (-189); (-285); (-283); (-292)]; [273; (-150); (-247); (-251); 277; (-189); (-288)];
    [(-290); (-291); (-292); (-219); (-295); (-298); (-299); (-300); (-301); (-302); (-303)]; [(-291); (-292); (-219);
    (-295); (-298); (-299); (-300); (-301); (-302); (-303)]; [(-163); 247; 277; 275; (-189); (-285); (-283); (-292);
    (-295)]; [(-170); 267; 247; 207]; [247; 277; 275; (-189); 207; (-292); (-295); (-296)]; [273; (-150); (-247); 277;
    (-189); (-290); (-288)]; [(-292); (-219); (-295); (-296); (-298); (-299); (-300); (-301); (-302); (-303)]; [(-219);
    (-295); (-303); (-296); (-298); (-299); (-300); (-301); (-302)]; [(-293); 219; (-296)]; [(-295); (-296); (-298);
    (-299); (-300); (-301); (-302); (-303)]; [(-296); (-298); (-303); (-299); (-300); (-301); (-302)]; [247; 207];
    [207]; [(-109); (-221)]; [(-96)]; [(-247); (-98); (-164); (-252); 277; (-189); (-299)]; [(-266); (-221); (-299)];
    [(-156); 272]; [(-299); (-300); (-301); (-302); (-303)]; [(-229); (-298)]; [273; (-261); (-252); 279; (-298)];
    [(-157); (-158); 172; (-164)]; [(-150); (-255)]; [(-255); 172; (-164)]; [168; (-247); (-298); 158]; [(-247); 158;
    172; (-298)]; [272; (-273); (-164); 279; (-298)]; [(-300); (-301); (-302); (-303)]; [(-169); (-221)]; [255; 170;
    275; (-189); 267; (-299)]; [273; (-159); 156; (-247); 170; (-251); 277; (-189); (-301)]; [(-301); (-302); (-303)];
    [(-247); (-158); 221; (-298)]; [(-273); (-256); 253; 272; (-163); 279; (-298)]; [(-255); 170; (-260); (-252);
    (-163); 279; 221]; [273; 172; (-189)]; [170; (-260); (-252); (-163); 279; 221]; [(-150); (-167); (-298)]; [(-302);
    (-303)]; [273; (-303)]; [(-303)]; [(-247)]; [(-172); (-273)]; [(-163); 170]; [170; (-268)]; [(-273)]].

(* receive_block returns two integers *)
Definition proof9 := Refutation
  []
  [].

(* both coordinates are even *)
Definition proof10 := Refutation
  [By 7 [39]%positive; By 7 [51]%positive]
  [].

(* the move is on the board *)
Definition proof11 := Refutation
  [By 8 [4; 18; 49]%positive; By 71 [7; 55]%positive]
  [].

(* the move is to a free slot *)
Definition proof12 := Refutation
  [By 9 [3]%positive; By 10 [11]%positive]
  [].

(* the first block in a window puts white in it *)
Definition proof13 := Refutation
  [By 72 [4]%positive; By 9 [3]%positive; By 11 [3]%positive; By 12 [3; 11]%positive; By 18 [3]%positive; By 17 [58;
    3]%positive; Congruent 185 332; By 13 [3]%positive; By 14 [332; 185]%positive; By 16 [3]%positive]
  [[(-369)]; [(-334)]; [(-347)]].

(* the invariant holds again *)
Definition proof14 := Refutation
  [Branch 224 false; Branch 224 true; By 19 [4; 224]%positive; Branch 229 false; Branch 229 true; Branch 228 false; By
    20 [76; 4; 229; 224; 228]%positive; By 21 [229; 15; 76; 228]%positive; Branch 236 false; Branch 236 true; By 19 [82;
    236]%positive; Branch 240 false; Branch 240 true; By 73 [7; 82; 240; 236]%positive; By 74 [240; 20; 7]%positive;
    Branch 210 false; Branch 210 true; Branch 209 false; By 25 [67; 210; 209]%positive; Branch 215 false; Branch 215
    true; Branch 214 false; By 26 [70; 67; 215; 210; 209; 214]%positive; By 21 [215; 20; 70; 214]%positive; By 27 [1; 4;
    224]%positive; By 66 [2; 236; 82]%positive; By 74 [240; 2; 7]%positive; By 29 [4; 1; 224]%positive; By 30 [1; 76;
    229; 228]%positive; By 31 [2; 210; 67; 209]%positive; By 21 [215; 2; 70; 214]%positive; By 32 [70; 2; 215;
    214]%positive; By 33 [2; 67; 210; 209]%positive; Branch 223 false; Branch 223 true; By 34 [2; 67; 210]%positive;
    Branch 235 false; Branch 235 true; Branch 239 false; Branch 239 true; By 35 [20; 240; 236; 239; 235]%positive; By 36
    [70; 67; 240; 236; 235; 239]%positive; By 37 [70; 67; 215; 210]%positive; By 19 [67; 210]%positive; By 24 [229; 15;
    76]%positive; By 38 [229; 224; 223; 76]%positive; By 21 [240; 20; 70; 239]%positive; By 39 [4; 224; 76;
    223]%positive; By 25 [67; 236; 235]%positive; By 24 [215; 20; 70]%positive; By 75 [1; 224; 4; 229; 223;
    76]%positive; By 40 [1; 224; 229; 223; 76]%positive; By 41 [4; 1; 76]%positive; By 76 [7; 2; 82]%positive; By 76 [7;
    6; 82]%positive; By 41 [4; 3; 76]%positive; By 77 [76; 4; 3; 224; 1; 223]%positive; By 78 [4; 1; 76; 3; 224;
    223]%positive; By 44 [1; 229; 76]%positive; By 34 [1; 76; 229]%positive; By 30 [1; 76; 224; 223]%positive; By 33 [2;
    67; 236; 235]%positive; By 32 [70; 2; 240; 239]%positive; By 56 [2; 20; 240; 239]%positive; By 57 [2; 236;
    235]%positive; By 52 [4; 224; 223]%positive; By 58 [76; 4; 3; 229; 224; 223]%positive; By 54 [4; 3; 76; 229; 224;
    223]%positive; By 55 [240; 20; 239]%positive; By 53 [236; 235]%positive; By 67 [4; 1; 224; 223]%positive; By 27 [1;
    76; 229]%positive; By 63 [4; 3; 76; 1; 229]%positive; By 62 [3; 4; 76; 1; 229]%positive; By 21 [240; 2; 70;
    239]%positive; By 31 [2; 236; 67; 235]%positive; By 44 [1; 224; 4]%positive; By 61 [224; 1; 223; 4]%positive; By 46
    [223; 4; 1; 224]%positive; By 50 [1; 76; 4; 3; 223; 224]%positive; By 48 [4; 1; 223; 224]%positive; By 79 [1; 76; 4;
    3; 223; 224]%positive; By 47 [76; 4; 3; 223; 1; 224]%positive; By 51 [4; 3; 76; 223; 1; 224]%positive; By 80 [7; 2;
    240]%positive; By 34 [2; 82; 236]%positive; By 70 [1; 229; 76; 228]%positive; By 68 [224; 1; 4]%positive; By 69 [1;
    229; 76; 228]%positive; By 33 [1; 76; 229; 228]%positive; By 65 [1; 229; 76]%positive; By 29 [70; 2; 215]%positive;
    By 64 [224; 1; 4; 223]%positive; By 66 [2; 210; 67]%positive; By 24 [215; 2; 70]%positive; By 81 [240; 2;
    7]%positive]
  [[(-277); (-284); (-253); 278; (-190); (-285); (-286); (-287); (-300)]; [(-285); (-286); (-287); (-289); (-246);
    (-290); (-291); (-292); (-299); (-300); (-301); (-302); (-303); (-304)]; [(-274); (-156); (-165); 273; 276; (-190);
    (-284); (-287)]; [(-286); (-287); (-289); (-246); (-290); (-291); (-292); (-293); (-296); (-299); (-300); (-301);
    (-302); (-303); (-304)]; [(-287); (-289); (-246); (-290); (-291); (-292); (-293); (-296); (-299); (-300); (-301);
    (-302); (-303); (-304)]; [(-277); (-262); (-253); 278; (-190); (-286); (-284)]; [(-289); (-246); (-304); (-290);
    (-291); (-292); (-293); (-296); (-299); (-300); (-301); (-302); (-303)]; [(-248); (-165); 273; (-253); 278; (-190);
    (-285); (-299); (-300)]; [(-270); 263; (-167); (-264); (-255); 273; 278; (-190); (-287); (-285); (-299)]; [(-246);
    (-290); (-304); (-303); (-291); (-292); (-293); (-296); (-299); (-300); (-301); (-302)]; [(-290); (-291); (-292);
    (-293); (-220); (-296); (-299); (-300); (-301); (-302); (-303); (-304)]; [(-166); 263; (-158); (-255); (-261);
    (-286); (-293)]; [(-174); 248; (-261); 273; 278; (-190); (-286); (-284); (-293)]; [160; (-269); 171; (-158); 208];
    [248; (-261); 273; (-164); 278; 276; (-190); 208; (-293); (-294)]; [157; 270; (-151); (-155); 276; (-190); (-289)];
    [(-291); (-292); (-293); (-220); (-294); (-296); (-299); (-300); (-301); (-302); (-303); (-304)]; [270; 256; 248;
    157; 276; (-190); (-287); (-285); (-299)]; [151; (-165); (-253); 278; 276; (-190); (-287); (-285); (-299); (-300)];
    [(-292); (-293); (-220); (-294); (-296); (-299); (-300); (-301); (-302); (-303); (-304)]; [273; 185; (-250); 154;
    (-248); (-151); 278; (-291)]; [(-273); 270; (-151); 276; (-291)]; [185; 273; (-248); (-151); 278; (-190); (-291);
    (-289)]; [(-151); 278; 276; (-190); (-291); (-289); (-284)]; [(-261); 278; 276; (-190); 208; (-293); (-294);
    (-296)]; [(-274); 166; 263; (-255); 254; 273; (-158); 157; 276; (-190); 208]; [(-293); (-220); (-304); (-294);
    (-296); (-299); (-300); (-301); (-302); (-303)]; [(-220); (-294); (-304); (-303); (-296); (-299); (-300); (-301);
    (-302)]; [(-294); (-296); (-297); (-299); (-300); (-301); (-302); (-303); (-304)]; [163; 278; 276; (-190); 208;
    (-296)]; [(-296); (-297); (-299); (-300); (-301); (-302); (-303); (-304)]; [(-297); (-299); (-300); (-301); (-302);
    (-303); (-304)]; [208]; [(-170); (-222)]; [(-157); 273]; [(-110); (-222)]; [(-97)]; [(-151); 157; (-99); 276;
    (-190); (-300)]; [(-267); (-99); 170; (-300)]; [174; (-158); 157; 268; (-165); 276; (-190); (-300)]; [273; 268;
    (-99); 171; (-165); (-253); 278; 276; (-190); (-300)]; [268; (-300); (-99); 171; (-165); (-253); 278; 276; (-190)];
    [(-300); (-301); (-302); (-303); (-304)]; [(-273); (-99); 276; 268; (-299)]; [(-151); 273; 278; (-99); (-190); 276;
    (-299)]; [256; 248; 157; (-190); 276; 268; (-299)]; [248; (-158); 273; 278; (-165); (-190); 276; 268; (-299)];
    [(-99); (-253); (-165); (-190); 276; 268; 222; (-246)]; [(-248); 273; 278; (-109); (-108); (-253); (-190); (-299)];
    [273; 278; (-109); (-108); (-253); (-165); (-190); 276; 268; (-299)]; [278; (-109); (-299); (-108); (-253); (-165);
    (-190); 276; 268]; [(-165); (-190); 276; 268; 222; (-246); (-302); (-304)]; [(-253); 165; (-302); (-304)]; [(-230);
    (-299)]; [(-255); 273; (-269); (-264); 278; (-190); (-299)]; [(-301); (-302); (-303); (-304)]; [(-253); 278; 276;
    (-190); 268; (-99); 171; (-300); (-302); (-304)]; [(-302); (-303); (-304)]; [(-273); 270; 276; (-299)]; [248; 270;
    166; 268; 276; (-190); (-299)]; [(-110); (-248); 273; (-253); 278; (-190); (-299)]; [165; 268; (-253); (-164); 278;
    276; (-190); 222]; [268; (-253); (-164); (-246); 222]; [(-303); (-304)]; [(-161); 157; (-304)]; [157; (-304)]; [276;
    (-304); 171; (-99); 278; (-190); 268; (-300); (-302)]; [(-304)]; [268]].

(* receive_block returns two integers *)
Definition proof15 := Refutation
  []
  [].

(* both coordinates are even *)
Definition proof16 := Refutation
  [By 7 [100]%positive; By 7 [103]%positive]
  [].

(* the move is on the board *)
Definition proof17 := Refutation
  [Branch 7 false; Branch 7 true; Branch 12 false; Branch 12 true; By 82 [5; 4; 7]%positive; By 24 [7; 23; 5]%positive;
    By 19 [11; 12]%positive; By 83 [12; 29; 45; 11]%positive; By 83 [12; 29; 60; 10]%positive; By 19 [4; 7]%positive; By
    83 [7; 23; 5; 4]%positive; By 19 [10; 12]%positive]
  [[(-119); 111]; [111]; [(-120)]].

(* the move is to a free slot *)
Definition proof18 := Refutation
  [Branch 6 false; Branch 6 true; Branch 16 false; Branch 16 true; By 84 [16; 15]%positive; By 34 [54; 15; 16]%positive;
    By 85 [3; 4; 6]%positive; By 84 [16; 14]%positive; By 34 [69; 14; 16]%positive]
  [[109]; [(-154)]].

(* the first block in a window puts white in it *)
Definition proof19 := Refutation
  [Branch 9 false; Branch 9 true; Branch 6 false; Branch 6 true; By 11 [9]%positive; By 12 [9; 21]%positive; By 85 [3;
    4; 6]%positive; By 86 [4; 3; 6]%positive; By 87 [6; 4]%positive; By 88 [6; 4]%positive; Congruent 208 331; By 13
    [9]%positive; By 14 [331; 208]%positive; By 89 [9; 8]%positive; By 88 [6; 3]%positive; By 90 [6; 4; 3]%positive; By
    89 [9; 7]%positive; By 91 [6; 4; 3]%positive]
  [[(-333); 352]; [(-377)]; [(-220)]; [(-226)]; [(-217)]; [(-355)]; [(-204)]].

(* the invariant holds again *)
Definition proof20 := Refutation
  [Branch 7 false; Branch 7 true; Branch 12 false; Branch 12 true; Branch 236 false; Branch 218 false; Branch 218 true;
    By 85 [4; 5; 7]%positive; By 19 [4; 236]%positive; Branch 241 false; Branch 240 false; Branch 240 true; Branch 217
    false; Branch 217 true; By 21 [241; 20; 5; 240]%positive; Branch 248 false; By 92 [10; 248; 218]%positive; Branch
    252 false; By 37 [89; 218; 252; 248]%positive; By 24 [252; 25; 89]%positive; Branch 222 false; Branch 221 false;
    Branch 221 true; By 93 [12; 222; 217; 221]%positive; Branch 227 false; Branch 226 false; Branch 226 true; By 26 [74;
    217; 227; 222; 221; 226]%positive; By 21 [227; 25; 74; 226]%positive; By 94 [4; 5; 1; 236]%positive; By 27 [1; 4;
    236]%positive; By 95 [2; 248; 10; 218]%positive; By 24 [252; 2; 89]%positive; By 29 [4; 1; 236]%positive; By 96 [1;
    5; 241; 240]%positive; By 97 [1; 5; 7]%positive; By 30 [1; 5; 241; 240]%positive; By 44 [3; 7; 4]%positive; By 20
    [5; 4; 241; 236; 240]%positive; By 34 [74; 11; 217]%positive; By 55 [227; 25; 226]%positive; By 34 [89; 10;
    218]%positive; By 98 [241; 20; 5; 240]%positive; By 44 [1; 236; 4]%positive; By 99 [2; 10; 248; 218]%positive; By 29
    [89; 2; 252]%positive; By 100 [1; 7; 5]%positive; By 68 [236; 1; 4]%positive; By 101 [1; 241; 5; 240]%positive; By
    56 [2; 25; 227; 226]%positive; By 57 [2; 222; 221]%positive; By 102 [74; 2; 11; 12; 217]%positive; By 103 [1; 241;
    240; 5]%positive; By 104 [240; 5; 1; 241]%positive; By 53 [222; 221]%positive; By 105 [5; 4; 241; 236;
    240]%positive; By 35 [25; 227; 222; 226; 221]%positive; By 100 [1; 4; 5]%positive; By 106 [2; 222; 217; 12;
    221]%positive; By 70 [1; 241; 5; 240]%positive; By 107 [2; 11; 12; 222; 217; 221]%positive; By 32 [74; 2; 227;
    226]%positive; By 52 [12; 248; 218]%positive; By 108 [11; 222; 217; 221]%positive; By 109 [4; 1; 5]%positive; By 110
    [2; 248; 12; 10; 218]%positive; By 21 [227; 2; 74; 226]%positive; By 111 [2; 222; 12; 11; 217; 221]%positive; By 112
    [1; 5; 240; 241]%positive; By 113 [4; 1; 5; 240; 241]%positive; By 114 [1; 5; 241; 240]%positive; By 102 [89; 9; 10;
    12; 218]%positive; By 109 [4; 3; 5]%positive; By 100 [3; 4; 5]%positive; By 115 [2; 248; 218; 12]%positive; By 116
    [2; 10; 12; 248; 218]%positive; By 117 [1; 7; 4; 5]%positive; By 69 [1; 241; 5; 240]%positive]
  [[(-166); 266; (-300); (-307); (-308)]; [(-282); 182; (-299); (-276); 275; 168; (-302); (-303)]; [293; 196; 286;
    (-283)]; [(-117); (-6)]; [(-104); (-219); (-298); (-129); (-301)]; [(-120); (-6)]; [(-283); 286; 293; (-299); 130;
    (-301); (-276); 275; 168; (-302); (-303); (-307); (-308)]; [(-260); (-183); 266; 285; (-299); (-298); (-301);
    (-307); (-308)]; [(-179); (-6)]; [(-219)]; [283; 285; 289; (-199); (-6); (-307); (-308)]; [168; (-283); 286; 293;
    130; (-301); (-303); (-307); (-308)]; [(-6); (-305); (-303); (-307); (-308); (-232); (-309); (-310); (-311)];
    [(-160); 166; (-283); (-300); (-307); (-308)]; [(-283); (-174); 286; 293; (-300); (-303); (-307); (-308)]; [(-305);
    (-303); (-307); (-308); (-309); (-310); (-311); (-312); (-313); (-314)]; [283; 289; (-199); (-6); (-307); (-308)];
    [160; (-283); (-6); (-303)]; [(-303); (-307); (-308); (-309); (-310); (-311); (-312); (-313); (-314)]; [(-307);
    (-308); (-309); (-310); (-311); (-312); (-313); (-314)]; [(-168); (-281); (-304)]; [(-279); 179; 168; (-304)];
    [(-283); 175; 286; 293; 6; (-304)]; [285; (-274); 172; 293; (-220)]; [(-267); (-179); 269; 279; (-304)]; [(-180);
    269; 279; 293; 6; (-304)]; [(-260); 293; 6; (-304)]; [281; 279; (-285); (-274); 293; 6; (-304)]; [(-281); 293; 6;
    (-304)]; [(-311); (-312); (-313); (-314)]; [(-6); (-231); (-310); (-303)]; [286; (-283); (-173); 139; 293; (-305);
    (-300); (-310); (-303)]; [(-283); (-173); 293; 6; (-310); (-303)]; [(-269); 275; (-181); (-167); 286; (-273);
    (-305); (-297); (-137); (-310); (-303)]; [(-312); (-313); (-314)]; [(-314)]; [281; 268; (-276); 275; 260]; [269;
    275; (-267); 286]; [275; (-267); 286]; [(-267); 286]; [(-283); 286]; [286]].

(* receive_block returns two integers *)
Definition proof21 := Refutation
  []
  [].

(* both coordinates are even *)
Definition proof22 := Refutation
  [By 7 [100]%positive; By 7 [103]%positive]
  [].

(* the move is on the board *)
Definition proof23 := Refutation
  [Branch 7 false; Branch 7 true; Branch 12 false; Branch 12 true; By 82 [5; 4; 7]%positive; By 24 [7; 23; 5]%positive;
    By 118 [11; 43; 12]%positive; By 24 [12; 29; 11]%positive; By 24 [12; 29; 10]%positive; By 19 [4; 7]%positive; By 83
    [7; 23; 5; 4]%positive; By 118 [10; 58; 12]%positive]
  [[(-119); 111]; [111]; [(-120)]].

(* the move is to a free slot *)
Definition proof24 := Refutation
  [Branch 6 false; Branch 6 true; Branch 16 false; Branch 16 true; By 29 [15; 52; 16]%positive; By 119 [15;
    16]%positive; By 85 [3; 4; 6]%positive; By 29 [14; 67; 16]%positive; By 119 [14; 16]%positive]
  [[109]; [(-154)]].

(* the first block in a window puts white in it *)
Definition proof25 := Refutation
  [Branch 9 false; Branch 9 true; Branch 6 false; Branch 6 true; By 85 [3; 4; 6]%positive; By 120 [8; 9]%positive; By 86
    [4; 3; 6]%positive; By 87 [6; 4]%positive; By 90 [6; 4; 3]%positive; By 91 [6; 4; 3]%positive; By 88 [6;
    3]%positive; By 120 [7; 9]%positive; By 88 [6; 4]%positive]
  [[(-377)]; [(-204); 202]; [(-324); 212]; [(-119); (-277)]; [(-111); (-279)]; [(-279)]; [(-356)]; [(-204)]].

(* the invariant holds again *)
Definition proof26 := Refutation
  [Branch 7 false; Branch 7 true; Branch 12 false; Branch 12 true; Branch 236 false; Branch 220 false; Branch 220 true;
    By 85 [4; 5; 7]%positive; By 19 [4; 236]%positive; Branch 241 false; Branch 240 false; Branch 240 true; Branch 217
    false; Branch 217 true; By 21 [241; 20; 5; 240]%positive; Branch 248 false; By 19 [87; 248]%positive; Branch 252
    false; By 37 [220; 87; 252; 248]%positive; By 121 [252; 25; 10; 220]%positive; Branch 222 false; Branch 219 false;
    Branch 219 true; By 25 [72; 222; 219]%positive; Branch 227 false; Branch 226 false; Branch 226 true; By 26 [217; 72;
    227; 222; 219; 226]%positive; By 122 [227; 25; 12; 217; 226]%positive; By 94 [4; 5; 1; 236]%positive; By 27 [1; 4;
    236]%positive; By 66 [2; 248; 87]%positive; By 121 [252; 2; 10; 220]%positive; By 29 [4; 1; 236]%positive; By 96 [1;
    5; 241; 240]%positive; By 97 [1; 5; 7]%positive; By 30 [1; 5; 241; 240]%positive; By 29 [10; 87; 220]%positive; By
    44 [3; 7; 4]%positive; By 20 [5; 4; 241; 236; 240]%positive; By 123 [10; 9; 87; 12; 220]%positive; By 109 [4; 3;
    5]%positive; By 100 [3; 4; 5]%positive; By 44 [1; 236; 4]%positive; By 100 [1; 4; 5]%positive; By 124 [1; 5; 4;
    7]%positive; By 69 [1; 241; 5; 240]%positive; By 98 [252; 25; 12; 220]%positive; By 125 [227; 25; 11; 217;
    226]%positive; By 29 [11; 72; 217]%positive; By 126 [252; 2; 10; 12; 220]%positive; By 127 [252; 2; 220;
    12]%positive; By 117 [1; 7; 4; 5]%positive; By 34 [2; 87; 248]%positive; By 128 [10; 2; 12; 252; 220]%positive; By
    129 [10; 2; 252; 220]%positive; By 53 [222; 219]%positive; By 55 [227; 25; 226]%positive; By 98 [241; 20; 5;
    240]%positive; By 35 [25; 227; 222; 226; 219]%positive; By 105 [5; 4; 241; 236; 240]%positive; By 130 [4; 1; 5; 236;
    240; 241]%positive; By 112 [1; 5; 240; 241]%positive; By 114 [1; 5; 241; 240]%positive; By 103 [1; 241; 240;
    5]%positive; By 100 [1; 7; 5]%positive; By 123 [11; 2; 72; 12; 217]%positive; By 70 [1; 241; 5; 240]%positive; By
    104 [240; 5; 1; 241]%positive; By 131 [227; 2; 217; 12; 226]%positive; By 33 [2; 72; 222; 219]%positive; By 132 [11;
    2; 12; 227; 217; 226]%positive; By 57 [2; 222; 219]%positive; By 56 [2; 25; 227; 226]%positive; By 31 [2; 222; 72;
    219]%positive; By 133 [227; 2; 11; 12; 217; 226]%positive; By 68 [236; 1; 4]%positive; By 101 [1; 241; 5;
    240]%positive]
  [[168; (-284)]; [160; (-183); 282; (-299); (-176); 175; 268; (-302); (-303)]; [(-290); 291; (-199); (-300); (-176);
    175; 268; (-302); (-303); (-307); (-308)]; [(-266); 166; (-300); (-307); (-308)]; [(-300); (-255); 168; (-302);
    (-305); (-303); (-307); (-308); (-232); (-312); (-313); (-314)]; [(-117); (-6)]; [(-104); (-221); (-298); (-129);
    (-301)]; [(-120); (-6)]; [(-283); 291; (-199); 266; (-299); (-167); 168; (-302); (-303)]; [(-299); (-258); 160; 168;
    (-302); (-303)]; [(-301); 168; (-302); (-305); (-303); (-307); (-308); (-232); (-312); (-313); (-314)]; [168;
    (-302); (-314); (-305); (-303); (-307); (-308); (-232); (-312); (-313)]; [(-221)]; [168; (-303); (-307); (-308);
    (-232); (-312); (-313); (-314)]; [283; 289; (-199); (-284); (-160); (-301); (-298); (-307); (-308)]; [(-6); (-168);
    (-246); (-307); (-308); (-232)]; [(-303); (-307); (-308); (-309); (-310); (-311); (-312); (-313); (-314)]; [(-307);
    (-308); (-309); (-310); (-311); (-312); (-313); (-314)]; [(-168); 175; 289; (-199); 6; (-304)]; [283; 266; 260;
    (-167); 166; (-176); 175; (-274); 289; (-199); (-304)]; [(-279); 179; 168; (-304)]; [160; 175; (-274); 286; 291;
    289; (-199); 6; (-304)]; [(-283); 282; 286; 291; (-199); (-300)]; [(-311); (-312); (-313); (-314)]; [283; (-273);
    289; (-199); 180; (-167); 166; (-269); (-267); 266; (-310)]; [(-312); (-313); (-314)]; [183; (-283); (-314)];
    [(-283); (-314)]; [160; (-314)]; [(-314)]; [6; (-260); (-199)]; [(-260); (-199)]; [(-6); 160]; [175; 286; (-199)];
    [286; (-199)]; [(-199)]; [6]].

Definition proofs : list proof :=
  [proof1; proof2; proof3; proof4; proof5; proof6; proof7; proof8; proof9; proof10; proof11; proof12; proof13; proof14;
    proof15; proof16; proof17; proof18; proof19; proof20; proof21; proof22; proof23; proof24; proof25; proof26].

Theorem wins_what_is_covered : forall l height width blocks,
  is_game (task the_claim) height width blocks -> covers the_claim height width ->
  wins (strategy_of solution l) height width blocks.
Proof.
  apply (checked_machine_wins solution the_claim the_invariant lemmas instances proofs).
  vm_cast_no_check (eq_refl true).
Qed.

