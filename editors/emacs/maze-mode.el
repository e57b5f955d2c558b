;;; maze-mode.el --- Test cases of HDU 1010, with live verdicts -*- lexical-binding: t -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "30.1"))
;; Keywords: languages
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; A major mode for .maze files, which starts maze-lsp through Eglot.
;;
;; Eglot repaints inlay hints only from the edited line down, so a header
;; would keep its verdict after a row below it changed.  This mode draws the
;; hints itself.  It removes them at each edit, and fetches them again when
;; the server says that it has read the new text.

;;; Code:

(require 'eglot)

(defgroup maze nil
  "Test cases of the judge problem HDU 1010."
  :group 'languages)

(defcustom maze-server-command '("maze-lsp" "--stdio")
  "The program that is the language server, and its arguments."
  :type '(repeat string))

(defconst maze--margin-lines 200
  "How far beyond a window hints are fetched, so that a scroll finds them there.")

(defconst maze--send-delay 0.05
  "Seconds before an edit is sent.  The hints are gone until then.")

(defclass maze--server (eglot-lsp-server) ()
  :documentation "A connection to maze-lsp.")

(cl-defmethod eglot-initialization-options ((_server maze--server))
  "Ask for `maze/status', which tells when the verdicts change."
  '(:statusNotifications t))

(cl-defmethod eglot-handle-notification
  ((_server maze--server) (_method (eql maze/status)) &key uri &allow-other-keys)
  "Fetch the hints of the buffer that visits URI."
  (when-let* ((buffer (find-buffer-visiting (eglot-uri-to-path uri))))
    (with-current-buffer buffer
      (maze--fetch-hints))))

(cl-defmethod eglot-handle-notification
  ((server maze--server) (method (eql textDocument/publishDiagnostics)) &rest params)
  "Pass PARAMS of METHOD from SERVER on, with the URI's UTF-8 decoded.
Eglot 1.17 leaves it as bytes, and then finds no buffer for the diagnostics."
  (let ((uri (replace-regexp-in-string
              "\\(?:%[89A-F][0-9A-F]\\)+"
              (lambda (escapes)
                (save-match-data (decode-coding-string (url-unhex-string escapes) 'utf-8)))
              (plist-get params :uri) t t)))
    (apply #'cl-call-next-method server method (plist-put params :uri uri))))

(defun maze--remove-hints (&rest _)
  "Remove every hint of this buffer."
  (without-restriction
    (remove-overlays nil nil 'maze-hint t)))

(defun maze--draw-hint (hint)
  "Show HINT, an inlay hint of LSP, at its position."
  (let* ((position (plist-get hint :position))
         (place (car (eglot-range-region (list :start position :end position))))
         (overlay (make-overlay place place))
         (label (propertize (plist-get hint :label) 'face 'eglot-inlay-hint-face)))
    ;; At the end of a row the cursor stays in front of the hint.
    (put-text-property 0 1 'cursor t label)
    (overlay-put overlay 'maze-hint t)
    (overlay-put overlay 'after-string label)))

(defun maze--lines-in-view ()
  "Return the range, as LSP writes it, around all that this buffer's windows show."
  (let* ((windows (get-buffer-window-list nil nil t))
         (starts (or (mapcar #'window-start windows) (list (point))))
         (height (apply #'max 0 (mapcar #'window-height windows)))
         (first (line-number-at-pos (apply #'min starts) t))
         (last (+ (line-number-at-pos (apply #'max starts) t) height)))
    (list :start (list :line (max 0 (- first maze--margin-lines)) :character 0)
          :end (list :line (+ last maze--margin-lines) :character 0))))

(defun maze--fetch-hints (&rest _)
  "Replace this buffer's hints, unless it is edited before they come."
  (when-let* ((server (and (eglot-managed-p) (eglot-current-server))))
    (let ((buffer (current-buffer))
          (tick (buffer-chars-modified-tick)))
      (jsonrpc-async-request
       server :textDocument/inlayHint
       (list :textDocument (list :uri (eglot-path-to-uri buffer-file-name))
             :range (maze--lines-in-view))
       ;; Eglot holds a deferred request back until the server has every edit.
       :deferred :textDocument/inlayHint
       :success-fn
       (lambda (hints)
         (when (buffer-live-p buffer)
           (with-current-buffer buffer
             (when (and (eglot-managed-p) (= tick (buffer-chars-modified-tick)))
               (maze--remove-hints)
               (without-restriction
                 (mapc #'maze--draw-hint hints))))))))))

;;;###autoload
(define-derived-mode maze-mode prog-mode "Maze"
  "Major mode for the test cases of HDU 1010."
  (setq-local comment-start "// ")
  (setq-local eglot-send-changes-idle-time maze--send-delay)
  (setq-local eglot-ignored-server-capabilities
              (cons :inlayHintProvider eglot-ignored-server-capabilities))
  (add-hook 'after-change-functions #'maze--remove-hints nil t)
  (add-hook 'change-major-mode-hook #'maze--remove-hints nil t)
  ;; This hook also runs when the server has gone.
  (add-hook 'eglot-managed-mode-hook #'maze--remove-hints nil t)
  (add-hook 'window-scroll-functions #'maze--fetch-hints nil t)
  (when buffer-file-name
    (eglot-ensure)))

(defun maze--contact (&rest _)
  "Tell Eglot how to start the server."
  (cons 'maze--server maze-server-command))

(add-to-list 'eglot-server-programs '(maze-mode . maze--contact))

;;;###autoload
(add-to-list 'auto-mode-alist '("\\.maze\\'" . maze-mode))

(provide 'maze-mode)
;;; maze-mode.el ends here
