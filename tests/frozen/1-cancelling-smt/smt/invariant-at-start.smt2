; invariant-at-start: the invariant holds after init.
; The obligation holds if this is unsatisfiable.
(set-info :smt-lib-version 2.6)
(set-logic QF_LIA)
(declare-const N Int)
(declare-const M Int)
(define-fun t1 () Int (- N 1))
(define-fun t2 () Int (- M 1))
(assert (and (not (< N 1)) (not (< M 1))))
(assert (not (and (and (not (< t1 0)) (< t1 N)) (and (not (< t2 0)) (< t2 M)))))
(check-sat)
