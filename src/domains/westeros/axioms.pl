% ---- Successor-state axioms ----
%
% A situation is the initial one, or result(Action, Situation). Tabling keeps the fluents of
% earlier situations, which would otherwise be proved again an exponential number of times.

:- table jon/4, alive/3, dead/3.

initial(S) :- agent(_, _, _, S).

% Jon is where a move to a clear cell took him, or where he spent a piece on an attack on a
% living walker. If that is on a stone he is full, and otherwise he has what he had left.
jon(R, C, Glass, S) :- agent(R, C, Glass, S).
jon(R, C, Glass, result(A, S)) :-
    jon(R0, C0, Had, S),
    (   step(A, R0, C0, R, C), clear(R, C, S), Left = Had
    ;   A = attack, R = R0, C = C0, spend(Had, Left),
        once(( step(_, R, C, WR, WC), alive(WR, WC, S) ))
    ),
    ( dragon_stone(R, C) -> full(Glass) ; Glass = Left ).

% A walker is alive if he was alive and has not been struck.
alive(R, C, S) :- initial(S), white_walker(R, C).
alive(R, C, result(A, S)) :- alive(R, C, S), \+ struck(R, C, A, S).

% A walker is dead if he was dead, or was alive and has been struck.
dead(R, C, result(A, S)) :-
    (   dead(R, C, S)
    ;   alive(R, C, S), struck(R, C, A, S)
    ).

struck(R, C, attack, S) :- jon(JR, JC, _, S), step(_, JR, JC, R, C).

clear(R, C, S) :-
    grid(Rows, Columns), R >= 0, R < Rows, C >= 0, C < Columns,
    \+ obstacle(R, C), \+ alive(R, C, S).

step(up,    R0, C, R, C) :- R is R0 - 1.
step(down,  R0, C, R, C) :- R is R0 + 1.
step(left,  R, C0, R, C) :- C is C0 - 1.
step(right, R, C0, R, C) :- C is C0 + 1.

full(Glass) :- ( agent_capacity(Pieces) -> Glass = Pieces ; Glass = endless ).

spend(endless, endless).
spend(Had, Left) :- integer(Had), Had > 0, Left is Had - 1.

% Jon is somewhere only if every action so far was possible.
possible(S) :- \+ \+ jon(_, _, _, S).

saved(S) :- possible(S), forall(white_walker(R, C), dead(R, C, S)).

% ---- Queries ----
%
% Each finds one plan S or, if S is given, tells whether it is a plan. All of them end.

% Depth-first, with no limit.
query(S) :- ground(S), !, saved(S).
query(S) :- search(none, S).

% Depth-first, within N actions. It says so if it fails only because of the limit.
query_with_depth(N, S) :- ground(S), !, actions(S, Count), Count =< N, saved(S).
query_with_depth(N, S) :- search(N, S), !.
query_with_depth(N, _) :-
    was_cut_off, format(user_error, "No plan within ~d actions; a longer one may exist.~n", [N]),
    fail.

% Iterative deepening: a plan with the fewest actions.
start(S) :- ground(S), !, saved(S).
start(S) :- deepen(0, S).

deepen(N, S) :- search(N, S), !.
deepen(N, S) :- was_cut_off, Next is N + 1, deepen(Next, S).

actions(S, 0) :- initial(S).
actions(result(_, S), Count) :- actions(S, Before), Count is Before + 1.

% seen(Hash, Fluents, Spare): a situation with these fluents had Spare actions left.
:- dynamic seen/3.

search(Limit, Plan) :-
    retractall(seen(_, _, _)), initial(S), once(descend(S, Limit, Found)), Plan = Found.

descend(S, _, S) :- saved(S).
descend(S, Spare, Plan) :-
    admit(S, Spare),
    ( Spare == none -> Fewer = none ; Spare > 0, Fewer is Spare - 1 ),
    member(A, [attack, up, down, left, right]),
    possible(result(A, S)),
    descend(result(A, S), Fewer, Plan).

% The same fluents are worth another visit only with more actions to spare.
admit(S, Spare) :-
    jon(R, C, Glass, S),
    findall(WR-WC, ( white_walker(WR, WC), alive(WR, WC, S) ), Alive),
    Fluents = fluents(R, C, Glass, Alive),
    term_hash(Fluents, Hash),
    \+ ( seen(Hash, Fluents, Before), Before @>= Spare ),
    retractall(seen(Hash, Fluents, _)),
    assertz(seen(Hash, Fluents, Spare)).

was_cut_off :- once(seen(_, _, 0)).
