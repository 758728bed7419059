#include "life/formats/rule_files/constructor_rules.hpp"
#include "life/formats/rule_files/rule_sources.hpp"

namespace cellarium::life {
namespace {

constexpr std::string_view wireWorld = R"(@RULE WireWorld
Brian Silverman's circuits. A head becomes a tail, and a tail becomes wire.
Wire becomes a head next to one or two heads.
@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
var a={0,1,2,3}
var b={a}
var c={a}
var d={a}
var e={a}
var f={a}
var g={a}
var h={a}
var p={0,2,3}
var q={p}
var r={p}
var s={p}
var t={p}
var u={p}
1, a,b,c,d,e,f,g,h, 2
2, a,b,c,d,e,f,g,h, 3
3, 1,a,p,q,r,s,t,u, 1
@COLORS
0 20 22 26
1 80 170 255
2 255 255 255
3 217 119 36
@NAMES
0 Empty
1 Electron head
2 Electron tail
3 Wire
)";

constexpr std::string_view ant = R"(@RULE Ant
Chris Langton's ant. It turns right on a clear cell and left on a painted one,
flips that cell, and steps forwards. Ants that reach one cell together merge.
@TABLE
n_states:10
neighborhood:vonNeumann
symmetries:none
var a={0,1,2,3,4,5,6,7,8,9}
var b={a}
var c={a}
var d={a}
# By the colour that a cell has next
var clear={0,6,7,8,9}
var painted={1,2,3,4,5}
# By the way that an ant goes next
var north={5,7}
var east={2,8}
var south={3,9}
var west={4,6}
clear, a,b,north,c, 2
clear, a,b,c,east, 3
clear, south,a,b,c, 4
clear, a,west,b,c, 5
painted, a,b,north,c, 6
painted, a,b,c,east, 7
painted, south,a,b,c, 8
painted, a,west,b,c, 9
clear, a,b,c,d, 0
painted, a,b,c,d, 1
@COLORS
255 110 80 255 200 60
0 20 22 26
1 120 170 230
@NAMES
0 Clear
1 Painted
2 Ant facing north
3 Ant facing east
4 Ant facing south
5 Ant facing west
6 North on paint
7 East on paint
8 South on paint
9 West on paint
)";

constexpr std::string_view immigration = R"(@RULE Immigration
Life in two colours. A new cell takes the colour of most of its three parents.
@TABLE
n_states:3
neighborhood:Moore
symmetries:permute
var live={1,2}
var p={live}
var q={live}
var a={0,1,2}
var b={a}
var c={a}
var d={a}
var e={a}
var f={a}
var g={a}
var h={a}
var own={live}
0, live,live,p,0,0,0,0,0, live
own, p,q,a,0,0,0,0,0, own
own, a,b,c,d,e,f,g,h, 0
@COLORS
1 255 150 50
2 70 160 255
@NAMES
0 Dead
1 Orange
2 Blue
)";

constexpr std::string_view sandpile = R"(@RULE Sandpile
The sandpile of Bak, Tang and Wiesenfeld. A state is a number of grains.
A cell with four or more gives one to each of its four neighbours.
@TABLE
n_states:8
neighborhood:vonNeumann
symmetries:permute
# Neighbours that stay, and neighbours that topple
var a={0,1,2,3}
var b={a}
var c={a}
var d={a}
var w={4,5,6,7}
var x={w}
var y={w}
var z={w}
# By the grains that the cell keeps
var none={0,4}
var one={1,5}
var two={2,6}
var three={3,7}
none, a,b,c,d, 0
none, w,b,c,d, 1
none, w,x,c,d, 2
none, w,x,y,d, 3
none, w,x,y,z, 4
one, a,b,c,d, 1
one, w,b,c,d, 2
one, w,x,c,d, 3
one, w,x,y,d, 4
one, w,x,y,z, 5
two, a,b,c,d, 2
two, w,b,c,d, 3
two, w,x,c,d, 4
two, w,x,y,d, 5
two, w,x,y,z, 6
three, a,b,c,d, 3
three, w,b,c,d, 4
three, w,x,c,d, 5
three, w,x,y,d, 6
three, w,x,y,z, 7
@COLORS
1 54 92 141
2 62 166 145
3 233 196 106
4 244 140 82
5 231 90 70
6 240 150 180
7 255 255 255
@NAMES
0 No grains
1 1 grain
2 2 grains
3 3 grains
4 4 grains
5 5 grains
6 6 grains
7 7 grains
)";

constexpr ShippedRule allShipped[] = {{"WireWorld", [] { return std::string(wireWorld); }},
                                      {"Ant", [] { return std::string(ant); }},
                                      {"Immigration", [] { return std::string(immigration); }},
                                      {"Sandpile", [] { return std::string(sandpile); }},
                                      {"JvN29", vonNeumannRuleText, "JvN-29"},
                                      {"Nobili32", nobiliRuleText, "JvN-32"},
                                      {"Hutton32", huttonRuleText, "modJvN-32"}};

} // namespace

std::span<const ShippedRule> shippedRules() {
    return allShipped;
}

} // namespace cellarium::life
