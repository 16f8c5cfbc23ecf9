; invariant-at-start: the invariant holds after init.
; The obligation holds if this is unsatisfiable.
(set-info :smt-lib-version 2.6)
(set-logic QF_LIA)
(declare-const N Int)
(declare-const M Int)
(assert (and (not (< N 1)) (not (< M 1))))
(assert (not (and (< 0 M) (< 0 N))))
(check-sat)
