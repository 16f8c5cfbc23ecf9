; all-free-at-start: every slot is free after init.
; The obligation holds if this is unsatisfiable.
(set-info :smt-lib-version 2.6)
(set-logic QF_LIA)
(declare-const N Int)
(declare-const M Int)
(declare-const slot.row Int)
(declare-const slot.column Int)
(define-fun t1 () Bool (not (< slot.row 0)))
(define-fun t2 () Bool (not (< slot.column 0)))
(define-fun t3 () Bool (and (and t1 (not (< (- N 1) slot.row))) (and t2 (not (< (- M 1) slot.column)))))
(assert (and (and (not (< N 1)) (not (< M 1))) t3))
(assert (not (and t3 (and (and t2 (< slot.column M)) (and t1 (< slot.row N))))))
(check-sat)
