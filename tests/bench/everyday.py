"""Models as people write them. Each shows one figure, which its twin in baseline.cpp or in Lua prints too."""

import math


def exponential_points() -> str:
    """The table that courses use in place of Exponential(). baseline.cpp makes the same."""
    chances = [step / 20 for step in range(20)] + [0.98, 0.995, 0.999]
    return "/".join(f"{chance},{-math.log(1 - chance) + 0:.6f}" for chance in chances) + "/1,8"


def bank(tellers: int, customers: int) -> str:
    """A FUNCTION, a TEST, a storage, a TRANSFER and a table. The adviser is busy for about 0.25 * 9 / 3 of the time."""
    return f"""
Tellers  STORAGE   {tellers}
Visit    TABLE     M1,5,5,30
Gap      FUNCTION  RN1,C24
{exponential_points()}
         GENERATE  3,FN$Gap
         TEST L    Q$Hall,8,Gone
         QUEUE     Hall
         ENTER     Tellers
         DEPART    Hall
         ADVANCE   10,4
         LEAVE     Tellers
         TRANSFER  .75,,Done
         QUEUE     Door
         SEIZE     Adviser
         DEPART    Door
         ADVANCE   9,3
         RELEASE   Adviser
Done     TABULATE  Visit
Gone     TERMINATE 1
         START     {customers},NP
         SHOW      FR$Adviser/1000
"""


def workshop(most_open: int, orders: int) -> str:
    """Parameters, numbered entities, variables and a user chain. Group 1 is busy for 1.2 * 8 / 4 / 3 of the time."""
    return f"""
Saws     EQU       1
Planes   EQU       2
Presses  EQU       3
Saws     STORAGE   3
Planes   STORAGE   3
Presses  STORAGE   2
Size     FUNCTION  RN1,D3
0.4,2/0.8,3/1,5
Route    FUNCTION  P$Steps,L5
1,1/2,2/3,3/4,1/5,2
Work     FUNCTION  P$Group,D3
1,8/2,7.5/3,10
Luck     FUNCTION  RN1,C3
0,0.4/0.6,1.1/1,1.65
Promise  VARIABLE  AC1+20#P$Steps
Late     VARIABLE  AC1-P$Due
Lateness TABLE     V$Late,5,5,30
         GENERATE  (Exponential(1,0,4))
         ASSIGN    Steps,FN$Size
         ASSIGN    Due,V$Promise
         TEST GE   X$InWork,{most_open},Opened
         LINK      Orders,P$Due
Opened   SAVEVALUE InWork+,1
Next     ASSIGN    Group,FN$Route
         QUEUE     P$Group
         ENTER     P$Group
         DEPART    P$Group
         ADVANCE   FN$Work,FN$Luck
         LEAVE     P$Group
         LOOP      Steps,Next
         SAVEVALUE InWork-,1
         UNLINK    Orders,Opened,1
         TABULATE  Lateness
         TERMINATE 1
         START     {orders},NP
         SHOW      SR$Saws/1000
"""


# A round gives 924 paths through a grid, 40 as the last of a sorted row, and 3140 for a thousand times pi.
ROUND_RESULT = 924 + 40 + 3140


def procedures(_: int, rounds: int) -> str:
    return f"""
Row MATRIX ,1,40
PROCEDURE Paths(Across,Down) BEGIN
    IF (Across = 0) THEN RETURN 1;
    IF (Down = 0) THEN RETURN 1;
    RETURN Paths(Across - 1,Down) + Paths(Across,Down - 1);
END;
PROCEDURE Sorted(Size) BEGIN
    TEMPORARY Filled, Gap, Above, Item;
    Filled = 1;
    WHILE (Filled <= Size) DO BEGIN
        Item = Size + 1 - Filled;
        Gap = Filled;
        WHILE (Gap > 1) DO BEGIN
            Above = Gap - 1;
            IF (Row[1,Above] <= Item) THEN GOTO Found;
            Row[1,Gap] = Row[1,Above];
            Gap = Above;
        END;
        Found: Row[1,Gap] = Item;
        Filled = Filled + 1;
    END;
    RETURN Row[1,Size];
END;
PROCEDURE Circle(Terms) BEGIN
    TEMPORARY Term, Total, Sign;
    Term = 0; Total = 0; Sign = 1;
    WHILE (Term < Terms) DO BEGIN
        Total = Total + Sign # 4 / (2 # Term + 1);
        Sign = -Sign;
        Term = Term + 1;
    END;
    RETURN Int(Total # 1000);
END;
GENERATE 1
SAVEVALUE Result,(Paths(6,6) + Sorted(40) + Circle(1000))
TERMINATE 1
START {rounds},NP
SHOW X$Result
"""


def procedures_in_lua(rounds: int) -> str:
    return f"""
local row = {{}}
local function paths(across, down)
  if across == 0 or down == 0 then return 1 end
  return paths(across - 1, down) + paths(across, down - 1)
end
local function sorted(size)
  for filled = 1, size do
    local item, gap = size + 1 - filled, filled
    while gap > 1 and row[gap - 1] > item do
      row[gap] = row[gap - 1]
      gap = gap - 1
    end
    row[gap] = item
  end
  return row[size]
end
local function circle(terms)
  local total, sign = 0, 1
  for term = 0, terms - 1 do
    total = total + sign * 4 / (2 * term + 1)
    sign = -sign
  end
  return math.floor(total * 1000)
end
local result
for _ = 1, {rounds} do result = paths(6, 6) + sorted(40) + circle(1000) end
print(result)
"""
