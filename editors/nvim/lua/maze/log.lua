--- `:Maze log`. Neovim files a server's standard error in its LSP log, quoted and among others'.
local options = require('maze.options')

local M = {}

local NAME = 'maze://log'
--- The LSP log is never trimmed, so only its end is read.
local TAIL_BYTES = 1024 * 1024
local ESCAPES = { n = '\n', r = '', t = '\t' }

---@param path string
---@return string
local function tail(path)
  local file = io.open(path, 'rb')
  if not file then
    return ''
  end
  file:seek('set', math.max(file:seek('end') - TAIL_BYTES, 0))
  local text = file:read('*a')
  file:close()
  return text
end

--- What `program` wrote, from lines that end in `"PROGRAM" "stderr" "TEXT"`.
---@param log string
---@param program string
---@return string
local function standard_error(log, program)
  local pattern = vim.pesc(vim.inspect(program)) .. '%s+"stderr"%s+["\'](.*)["\']%s*$'
  local chunks = {}
  for line in vim.gsplit(log, '\n') do
    local quoted = line:match(pattern)
    if quoted then
      local chunk = quoted:gsub('\\(%D)', function(escaped)
        return ESCAPES[escaped] or escaped
      end)
      table.insert(chunks, chunk)
    end
  end
  return table.concat(chunks)
end

function M.show()
  local path = vim.lsp.log.get_filename()
  local text = standard_error(tail(path), options.get().cmd[1])
  local lines = vim.split(text, '\n', { trimempty = true })
  vim.list_extend(lines, {
    '',
    "For more, :let $MAZE_LOG = 'debug' | Maze restart",
    "Neovim's whole LSP log is " .. path,
  })

  local earlier = vim.fn.bufnr(NAME)
  if earlier ~= -1 then
    vim.api.nvim_buf_delete(earlier, { force = true })
  end
  local buf = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(buf, NAME)
  vim.api.nvim_buf_set_lines(buf, 0, -1, false, lines)
  vim.bo[buf].modifiable = false
  vim.bo[buf].bufhidden = 'wipe'
  local win = vim.api.nvim_open_win(buf, true, { split = 'below' })
  vim.api.nvim_win_set_cursor(win, { #lines, 0 })
end

return M
