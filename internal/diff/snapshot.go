package diff

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A snapshot is a commit's policy files, copied to a folder. It is read from git's
// objects, so no attribute, filter or hook of the repository changes what it holds.
type snapshot struct {
	// top is the working tree, and prefix the way from there to the working folder.
	top, prefix string
	root        string
	// named are files to copy whatever their names are.
	named []string
	// unread are the submodules that have been removed, or lack the commit wanted.
	unread []string
}

func takeSnapshot(ctx context.Context, ref, folder string, named []string) (*snapshot, error) {
	place, err := git(ctx, ".", "rev-parse", "--show-toplevel", "--show-prefix")
	if err != nil {
		return nil, fmt.Errorf("--git-ref needs git, and a working folder inside a repository: %w", err)
	}
	commit, err := git(ctx, ".", "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil || strings.HasPrefix(commit, "^") {
		return nil, fmt.Errorf("git has no commit %q here; a shallow clone has to fetch it first", ref)
	}
	s := &snapshot{}
	s.top, s.prefix, _ = strings.Cut(strings.TrimSuffix(place, "\n"), "\n")
	if s.root, err = filepath.EvalSymlinks(folder); err != nil {
		return nil, err
	}
	for _, path := range named {
		inside, _ := s.inRepository(path)
		s.named = append(s.named, inside)
	}
	root, err := os.OpenRoot(s.root)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return s, s.copyTree(ctx, root, ".", strings.TrimSpace(commit))
}

// inRepository rewrites a path to start from the top of the repository, if it is in it.
func (s *snapshot) inRepository(path string) (inside string, ok bool) {
	if inside = filepath.Join(s.prefix, path); filepath.IsAbs(path) {
		if inside = relative(s.top, path); !filepath.IsLocal(inside) {
			real, _ := filepath.EvalSymlinks(path)
			inside = relative(s.top, cmp.Or(real, path))
		}
	}
	return filepath.FromSlash(inside), filepath.IsLocal(inside)
}

// A blob is a file or a link in a commit.
type blob struct {
	id, path string
	link     bool
}

// copyTree copies from the repository, or from the submodule at that path.
func (s *snapshot) copyTree(ctx context.Context, root *os.Root, at, commit string) error {
	repository := filepath.Join(s.top, at)
	listing, err := git(ctx, repository, "ls-tree", "-r", "-z", "--full-tree", commit)
	if err != nil {
		return err
	}
	var blobs []blob
	for entry := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(entry, "\t")
		fields, path := strings.Fields(about), filepath.Join(at, name) // mode, type and id
		switch {
		case len(fields) != 3:
		case fields[1] == "commit":
			s.copySubmodule(ctx, root, path, fields[2])
		case fields[0] == "120000" || strings.HasSuffix(strings.ToLower(name), ".hcl") || slices.Contains(s.named, path):
			blobs = append(blobs, blob{fields[2], path, fields[0] == "120000"})
		}
	}
	return copyBlobs(ctx, root, repository, blobs)
}

func (s *snapshot) copySubmodule(ctx context.Context, root *os.Root, at, commit string) {
	// One that was never checked out is empty in both versions.
	if entries, err := os.ReadDir(filepath.Join(s.top, at)); err == nil && len(entries) == 0 {
		return
	}
	if _, err := os.Stat(filepath.Join(s.top, at, ".git")); err != nil || s.copyTree(ctx, root, at, commit) != nil {
		s.unread = append(s.unread, at)
	}
}

func copyBlobs(ctx context.Context, root *os.Root, repository string, blobs []blob) error {
	var ids strings.Builder
	for _, b := range blobs {
		ids.WriteString(b.id + "\n")
	}
	contents, err := output(gitCommand(ctx, repository, "cat-file", "--batch"), ids.String())
	if err != nil {
		return err
	}
	batch := bufio.NewReader(bytes.NewReader(contents))
	for _, b := range blobs {
		var size int
		if _, err := fmt.Fscanf(batch, b.id+" blob %d\n", &size); err != nil {
			return fmt.Errorf("git cannot give %s: %w", b.path, err)
		}
		content := make([]byte, size+len("\n"))
		_, err := io.ReadFull(batch, content)
		if err = cmp.Or(err, root.MkdirAll(filepath.Dir(b.path), 0o700)); err != nil {
			return err
		}
		if b.link {
			err = root.Symlink(string(content[:size]), b.path)
		} else {
			err = root.WriteFile(b.path, content[:size], 0o600)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func gitCommand(ctx context.Context, folder string, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, "git", append([]string{"--no-replace-objects", "--literal-pathspecs", "-C", folder}, args...)...)
}

func git(ctx context.Context, folder string, args ...string) (string, error) {
	printed, err := output(gitCommand(ctx, folder, args...), "")
	return string(printed), err
}

// output runs a command, and gives what it said as the error if it fails.
func output(command *exec.Cmd, input string) ([]byte, error) {
	command.Stdin = strings.NewReader(input)
	printed, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	return printed, err
}
