--- Adding a test's failing input to a file of cases.
local client = require('maze.client')
local message = require('maze.message')
local result = require('maze.solution.result')
local server = require('maze.server')
local window = require('maze.solution.window')

local M = {}

---@param uri string
---@param text string
local function add_to(uri, text)
  local path = vim.uri_to_fname(uri)
  local is_new = vim.uv.fs_stat(path) == nil
  local buf = vim.fn.bufadd(path)
  if vim.fn.bufwinid(buf) == -1 then
    vim.api.nvim_win_call(window.editing_window(), function()
      vim.cmd('rightbelow vsplit ' .. vim.fn.fnameescape(path))
    end)
  end
  if vim.bo[buf].filetype ~= 'maze' then
    -- A file such as 1.in would get it only after the server has been asked.
    vim.bo[buf].filetype = 'maze'
  end
  -- The solution may fail on these cases only when they come one after another.
  local keep_together = true
  server.with(buf, function()
    client.execute(buf, 'maze-lsp.addCases', { text, keep_together }, function()
      if is_new and vim.api.nvim_buf_is_loaded(buf) then
        vim.api.nvim_buf_call(buf, function()
          vim.cmd('silent update')
        end)
      end
    end)
  end)
end

--- Adds it to the current buffer if that holds cases, or else to a file that the server names.
function M.add()
  local last = result.last()
  local text = last and last.counterExample
  if not last or not text then
    message.warn('There is no counter-example to add. :Maze run looks for one.')
    return
  end
  local uris = client.of(vim.api.nvim_get_current_buf()) and { vim.uri_from_bufnr(0) } or last.addTo
  if #uris == 1 then
    add_to(uris[1], text)
    return
  end
  vim.ui.select(uris, {
    prompt = 'Add the counter-example to:',
    format_item = function(uri)
      return vim.fn.fnamemodify(vim.uri_to_fname(uri), ':~:.')
    end,
  }, function(uri)
    if uri then
      add_to(uri, text)
    end
  end)
end

return M
