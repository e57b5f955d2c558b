--- What a maze.toml would run is run only once the user trusts that file, by `vim.secure`.
local files = require('maze.files')
local message = require('maze.message')

local M = {}

--- Asks the user, unless the file is trusted as it is or would run nothing.
---@param project maze.Project
---@return boolean
function M.allows(project)
  if not project.consent then
    return true
  end
  local is_trusted = vim.secure.read(vim.uri_to_fname(project.configUri)) ~= nil
  vim.cmd.redraw()
  if not is_trusted then
    message.warn('Not run. Open maze.toml, :trust it, then :Maze run again.')
  end
  return is_trusted
end

--- A maze.toml without the lines that saving a solution changes.
---@param text string
---@return string
local function without_solution(text)
  local kept = vim.tbl_filter(function(line)
    local is_solution = line == '[solution]'
      or line:match('^command *=')
      or line:match('^source *=')
    return line ~= '' and not is_solution
  end, vim.tbl_map(vim.trim, vim.split(text, '\n')))
  return table.concat(kept, '\n')
end

--- Call this before the server saves a command that the user typed, and what it returns afterwards.
--- That trusts the new maze.toml, provided that the command is all that the user has not trusted.
---@param project maze.Project One that `allows` has passed.
---@return fun()
function M.before_saving(project)
  local path = vim.uri_to_fname(project.configUri)
  local before = without_solution(files.read(path))
  -- Recipes count for nothing in a file with an error, which the save may mend. In TOML a
  -- backslash can spell their section's name.
  local may_hide_recipes = not project.consent and (before:find('languages') or before:find('\\'))
  return function()
    if may_hide_recipes or vim.fn.filereadable(path) == 0 then
      return
    end
    -- Neovim 0.11 can trust only a buffer.
    local buf = vim.fn.bufadd(path)
    vim.fn.bufload(buf)
    vim.cmd.checktime(tostring(buf))
    local after = table.concat(vim.api.nvim_buf_get_lines(buf, 0, -1, false), '\n')
    if without_solution(after) == before then
      vim.secure.trust({ action = 'allow', bufnr = buf })
    end
  end
end

return M
