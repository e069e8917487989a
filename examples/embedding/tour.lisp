; Closures keep their variables.
(define counter (lambda (n) (lambda () (set! n (+ n 1)) n)))
(define a (counter 0))
(define b (counter 0))
(a)
(a)
(print (cons (a) (b)))

; Tail calls take no stack, and their garbage is collected.
(define range (lambda (n list) (if (< n 1) list (range (- n 1) (cons n list)))))
(define sum (lambda (list total) (if list (sum (cdr list) (+ total (car list))) total)))
(print (sum (range 1000 ()) 0))

(define append (lambda (list last) (if list (cons (car list) (append (cdr list) last)) (cons last ()))))
(define report (lambda (words value) (print (append words value))))
(define repeat (lambda (n action) (if (< n 1) () ((lambda () (action n) (repeat (- n 1) action))))))

; Symbols are weak.
(define held (symbol 'name 7))
(repeat 1000 (lambda (n) (symbol 'name n)))
(collect)
(report '(same) (eq? held (symbol 'name 7)))
(report '(dead symbols are gone) (< (symbol-count) 100))

; A buffer's native memory is freed by its finalizer, and counts towards the next collection.
(define kept (make-buffer 10))
(poke kept 3 42)
(repeat 300 (lambda (n) (make-buffer 1000000)))
(report '(kept) (peek kept 3))
(report '(buffers stay few) (< (buffer-count) 100))
(collect)
(report '(buffers left) (buffer-count))
