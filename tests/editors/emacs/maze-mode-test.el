;;; maze-mode-test.el --- Real Emacs and Eglot against the real server -*- lexical-binding: t -*-

;;; Code:

(require 'ert)
(require 'maze-mode)

(defconst maze-test--timeout 60
  "Seconds.  Only a test that fails waits this long.")

(defun maze-test--hints ()
  "Return the hints of this buffer as one text, from the top."
  (let ((overlays (sort (seq-filter (lambda (overlay) (overlay-get overlay 'after-string))
                                    (overlays-in (point-min) (point-max)))
                        :key #'overlay-start)))
    (mapconcat (lambda (overlay) (string-trim (overlay-get overlay 'after-string))) overlays "\n")))

(defun maze-test--wait (check)
  "Let Emacs idle until CHECK holds."
  (with-timeout (maze-test--timeout (ert-fail (list :hints (maze-test--hints))))
    (while (not (funcall check))
      ;; A batch session is never idle, so the timer that sends the edits is run here.
      (mapc #'timer-event-handler (copy-sequence timer-idle-list))
      (accept-process-output nil 0.02))))

(defun maze-test--expect (text)
  "Wait until TEXT is among the hints."
  (maze-test--wait (lambda () (string-search text (maze-test--hints)))))

(defun maze-test--visit (text body)
  "Call BODY in a buffer that visits a file with TEXT."
  (let* ((folder (make-temp-file "maze 测试 " t))
         (file (expand-file-name "a.maze" folder)))
    (write-region text nil file)
    (unwind-protect
        (with-current-buffer (find-file file)
          ;; The command loop would run this, and Eglot starts from it.
          (run-hooks 'post-command-hook)
          (funcall body))
      (eglot-shutdown-all)
      (delete-directory folder t))))

(defun maze-test--replace (line column text)
  "Put TEXT in place of the character at LINE and COLUMN, both counted from 0."
  (goto-char (point-min))
  (forward-line line)
  (forward-char column)
  (delete-char 1)
  (insert text))

(ert-deftest maze-walling-in-the-door-never-leaves-a-yes ()
  (maze-test--visit
   "2 2 2\nS.\nXD\n0 0 0\n"
   (lambda ()
     (maze-test--expect "#1 YES")
     (maze-test--replace 1 1 "X")
     (maze-test--wait
      (lambda ()
        (should-not (string-search "YES" (maze-test--hints)))
        (string-search "#1 NO" (maze-test--hints))))
     (maze-test--replace 1 1 ".")
     (maze-test--expect "#1 YES"))))

(ert-deftest maze-a-broken-row-is-underlined-and-its-fix-applies ()
  (maze-test--visit
   "2 3 3\nS..\n.D\n0 0 0\n"
   (lambda ()
     (maze-test--expect "#1 INVALID")
     (maze-test--wait (lambda () (flymake-start) (flymake-diagnostics)))
     (should (string-search "3 cells" (flymake-diagnostic-text (car (flymake-diagnostics)))))
     (goto-char (point-min))
     (forward-line 2)
     (eglot-execute (eglot-current-server) (car (eglot-code-actions (point) (point))))
     (maze-test--wait (lambda () (string-match-p "#1 \\(YES\\|NO\\)" (maze-test--hints)))))))

(ert-deftest maze-no-verdict-outlives-the-server ()
  (maze-test--visit
   "2 2 2\nS.\nXD\n0 0 0\n"
   (lambda ()
     (maze-test--expect "#1 YES")
     (eglot-shutdown (eglot-current-server))
     (should (equal (maze-test--hints) "")))))

;;; maze-mode-test.el ends here
