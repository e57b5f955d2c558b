--- Shows the audit lens above its line.
---
--- Neovim's own display does not work here: 0.11 loses a refresh that comes during another, and 0.12
--- ignores the server's refreshes after the first edit. The audit always ends after the edit.
local client = require('maze.client')
local text_width = require('maze.text_width')
local view = require('maze.view')

local M = {}

local namespace = vim.api.nvim_create_namespace('maze.lens')

--- The line cannot be clicked, so it names the command that a click would run.
local COMMAND = ' · :Maze audit'

---@param buf integer
---@return boolean
local function is_drawn(buf)
  return #vim.api.nvim_buf_get_extmarks(buf, namespace, 0, -1, { limit = 1 }) > 0
end

--- Neovim leaves a virtual line above line 1 out of sight until it is scrolled to.
local function reveal()
  if vim.fn.line('w0') == 1 then
    vim.fn.winrestview({ topfill = 1 })
  end
end

--- Whether the user has turned on the lenses of 0.12, which would double ours.
---@param buf integer
---@return boolean
local function neovim_draws(buf)
  return vim.fn.has('nvim-0.12') == 1 and vim.lsp.codelens.is_enabled({ bufnr = buf })
end

---@param buf integer
function M.clear(buf)
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
end

---@param buf integer
---@param lenses lsp.CodeLens[]
local function draw(buf, lenses)
  local was_drawn = is_drawn(buf)
  M.clear(buf)
  local titles = {} ---@type table<integer, string[]>
  for _, lens in ipairs(lenses) do
    local row = lens.range.start.line
    titles[row] = titles[row] or {}
    table.insert(titles[row], lens.command and lens.command.title or '')
  end
  local room = view.width(buf) - vim.fn.strdisplaywidth(COMMAND)
  for row, texts in pairs(titles) do
    local line = text_width.cut(table.concat(texts, ' | '), room) .. COMMAND
    vim.api.nvim_buf_set_extmark(buf, namespace, row, 0, {
      virt_lines = { { { line, 'mazeHint' } } },
      virt_lines_above = true,
      right_gravity = false,
      strict = false,
    })
  end
  if titles[0] and not was_drawn then
    for _, win in ipairs(vim.fn.win_findbuf(buf)) do
      vim.api.nvim_win_call(win, reveal)
    end
  end
end

---@param buf integer
function M.refresh(buf)
  client.request(buf, 'textDocument/codeLens', {}, function(err, lenses, context)
    if err or not client.of(buf) then
      return
    end
    lenses = lenses or {}
    if vim.fn.has('nvim-0.12') == 0 then
      -- In 0.11, vim.lsp.codelens.run() knows only the lenses that were saved.
      ---@diagnostic disable-next-line: deprecated
      vim.lsp.codelens.save(lenses, buf, context.client_id)
    end
    if neovim_draws(buf) then
      M.clear(buf)
    else
      draw(buf, lenses)
    end
  end)
end

---@param buf integer
---@param group integer The buffer's autocommand group.
function M.attach(buf, group)
  local width = view.width(buf)
  view.on_change(buf, group, function()
    if view.width(buf) ~= width then
      width = view.width(buf)
      M.refresh(buf)
    end
  end)
  vim.api.nvim_create_autocmd({ 'CursorMoved', 'BufWinEnter' }, {
    group = group,
    buffer = buf,
    callback = function()
      if vim.fn.line('.') == 1 and is_drawn(buf) then
        reveal()
      end
    end,
  })
end

return M
